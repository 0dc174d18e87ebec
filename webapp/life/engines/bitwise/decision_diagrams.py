"""Any two-state rule applied to every bit of a word at once, by a decision diagram.

Seven of the nine cells choose among 128 outcomes. Each outcome is one of the sixteen functions
of the other two. Which one is data, so the kernels are compiled once for all rules.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ...cells.leaves import Words
from ...rules import Rule
from ..compiler import inline
from ..kernel_kinds import NOT_COUNTS, as_counts, rule_transitions
from ..simd import LANES, Lanes, aligned, load, spread, store
from .adders import Row, choose, effort, is_conway, next_cells

_FUNCTIONS = 16


class Diagram(NamedTuple):
    outcomes: NDArray[np.uint8]  # where each is among the values
    values: Words  # room for those of the functions

    @classmethod
    def of(cls, transitions: bytes) -> "Diagram":
        functions = np.packbits(np.frombuffer(transitions, np.uint8).reshape(-1, 4), 1, "little")
        return cls(functions.ravel() * np.uint8(LANES), aligned((_FUNCTIONS * LANES,)))


BitCode = int | Diagram


def bit_code(rule: Rule) -> BitCode:
    """A bitwise rule as the kernels take it. Adding is quicker, if only counts matter."""
    transitions = rule_transitions(rule)
    bits = as_counts(transitions)
    return Diagram.of(transitions) if bits == NOT_COUNTS else bits


Decision = Callable[[Diagram, tuple[Lanes, ...], int], Lanes]


@inline
def _outcome(diagram: Diagram, cells: tuple[Lanes, ...], first: int) -> Lanes:
    return load(diagram.values, np.int64(diagram.outcomes[first]))


def _asking(below: Decision, cell: int) -> Decision:
    """A function for each level, so that all of them are written out as straight code."""
    half = 64 >> cell

    @inline
    def decide(diagram: Diagram, cells: tuple[Lanes, ...], first: int) -> Lanes:
        return choose(
            cells[cell], below(diagram, cells, first + half), below(diagram, cells, first)
        )

    return decide


_decide = reduce(_asking, reversed(range(7)), cast(Decision, _outcome))


@next_cells.register(Diagram)
@inline
def _next_cells(above: Row, row: Row, below: Row, diagram: Diagram) -> Lanes:
    for function in range(_FUNCTIONS):
        if_alive = choose(below.right, _digit(function, 3), _digit(function, 2))
        if_dead = choose(below.right, _digit(function, 1), _digit(function, 0))
        store(diagram.values, function * LANES, choose(below.cells, if_alive, if_dead))
    cells = above.left, above.cells, above.right, row.left, row.cells, row.right, below.left
    return _decide(diagram, cells, 0)


@inline
def _digit(number: int, place: int) -> Lanes:
    return spread(np.uint64(-((number >> place) & 1)))


@effort.register(Diagram)
@inline
def _effort(diagram: Diagram) -> int:
    return 4


@is_conway.register(Diagram)
@inline
def _is_conway(diagram: Diagram) -> bool:
    return False
