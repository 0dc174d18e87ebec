"""Find the minimum and maximum rules under which a pattern evolves just as under its own.

The pattern needs the births and survivals that happen in it, and the absence of those that could
have happened. A neighbourhood that never occurs may go either way.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from ..life import Board
from ..life.box import Box
from ..life.rules import Rule
from ..life.rules.generations import Generations
from ..life.rules.hensel import NAMES, NEIGHBOURS, SELF, bit
from ..life.rules.neighbourhoods import MOORE, SQUARE
from ..life.rules.two_state import TwoState
from .generation_ranges import generations
from .runner import Steps

_LARGEST = 4_000_000  # cells in the bounds of one generation
_MAX_EXAMINED = 300_000_000  # cells in the bounds of all generations together

Family = Literal["totalistic", "isotropic", "MAP"]

# A rule of each family treats two neighbourhoods alike if this function gives them one value.
_DISTINCTIONS: dict[Family, Callable[[int], Hashable]] = {
    "totalistic": lambda square: (square & SELF, (square & NEIGHBOURS).bit_count()),
    "isotropic": lambda square: (square & SELF, NAMES[square & NEIGHBOURS]),
    "MAP": lambda square: square,
}


class RuleRange(NamedTuple):
    family: Family
    least: Rule
    most: Rule


def has_range(rule: Rule) -> bool:
    """Whether the rule is made of births and survivals in a 3×3 square, and has no B0."""
    return isinstance(rule, Generations) or (isinstance(rule, TwoState) and not rule.transitions[0])


def rule_ranges(board: Board, life: int, progress: int) -> Steps[list[RuleRange]]:
    """Return the range in each family over `life` generations, or none for too large a pattern."""
    rule = board.rule
    if not (life and has_range(rule)):
        return []
    seen, examined = {0}, 0
    for later in generations(board, life):
        box = _affected(later)
        examined += box.area
        if box.area > _LARGEST or examined > _MAX_EXAMINED:
            return []
        seen |= _arrangements(later, box)
        yield progress
    base = rule.base if isinstance(rule, Generations) else rule
    assert isinstance(base, TwoState)

    def like_it(other: TwoState) -> Rule:
        return replace(rule, base=other) if isinstance(rule, Generations) else other

    return [
        RuleRange(family, *map(like_it, _ends(base, seen, _DISTINCTIONS[family])))
        for family in _families(base)
    ]


def _affected(board: Board) -> Box:
    box = (board.extent or Box(0, 0, 1, 1)).grown(1)
    return box & board.edges.box if board.edges else box


def _arrangements(board: Board, box: Box) -> set[int]:
    """Return the 3×3 neighbourhoods that occur in the box, except those of dying cells."""
    around = box.grown(1)
    grid = board.grid(around)
    alive = board.rule.alive(grid).astype(np.uint16)
    squares = np.zeros((box.height, box.width), np.uint16)
    for place in filter(board.rule.neighbourhood.holds, SQUARE):
        squares |= alive[box.moved(*place).within(around)] * np.uint16(bit(place))
    squares[grid[box.within(around)] > 1] = 0
    return set(np.unique(squares[squares > 0]).tolist())


def _families(rule: TwoState) -> list[Family]:
    families: dict[Family, bool] = {
        "totalistic": rule.is_totalistic,
        "isotropic": rule.neighbourhood == MOORE and rule.is_isotropic,
    }
    return [family for family, is_member in families.items() if is_member] or ["MAP"]


def _ends(
    rule: TwoState, seen: set[int], distinguish: Callable[[int], Hashable]
) -> tuple[TwoState, TwoState]:
    needed = {distinguish(square) for square in seen if rule.transitions[square]}
    barred = {distinguish(square) for square in seen} - needed
    return (
        TwoState.where(lambda square: distinguish(square) in needed, rule.neighbourhood),
        TwoState.where(lambda square: distinguish(square) not in barred, rule.neighbourhood),
    )
