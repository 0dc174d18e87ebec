"""Measure a periodic pattern as LifeWiki does: heat, volatility, mod, symmetry and rules."""

from dataclasses import dataclass

import numpy as np

from ..life import Board, advance
from ..life.box import Box
from ..life.cells import Cells, from_bitmap
from .generation_ranges import generations
from .identify_result import Identity
from .pattern_symmetry import Orientations
from .rule_range import RuleRange, has_range, rule_ranges
from .runner import Steps
from .walls import without_marks

_LARGEST = 4_000_000  # cells in the bounds of one generation
_MAX_MEASURED = 1_000_000_000  # cells in the bounds, over a period
_MAX_MAPPED = 20_000_000


@dataclass(frozen=True)
class Statistics:
    heat: float  # cells that change in a generation, on average
    volatility: float  # rotor cells as a share of rotor and stator together
    populations: tuple[int, int]  # least and most
    size: tuple[int, int]  # the box of all phases, or of a spaceship's largest
    mod: int | None  # generations until it returns, perhaps rotated or reflected
    symmetry: str | None


@dataclass(frozen=True)
class PeriodMap:
    box: Box
    cells: dict[int, Cells]  # the cells that repeat with each period
    everything: Cells


@dataclass(frozen=True)
class Report:
    """The details of an identified pattern. A part is missing if it cannot be worked out."""

    identity: Identity
    statistics: Statistics | None
    rules: list[RuleRange]
    has_range: bool  # whether this kind of rule has a range of rules at all
    periods: PeriodMap | None


def report(start: Board, found: Identity) -> Steps[Report]:
    """Work out all the details of a pattern that Identify has examined."""
    board = _board_to_measure(start, found)
    life = (found.period or 0) + (found.searched if found.emits else 0)
    measures = yield from statistics(start, found)
    rules = yield from rule_ranges(board, life, found.searched)
    periods = yield from _period_map(board, found)
    return Report(found, measures, rules, has_range(board.rule), periods)


def _board_to_measure(start: Board, found: Identity) -> Board:
    """Return the object alone on the plane if it behaves the same there, so no seam cuts it."""
    if found.returns and (cycle := found.cycle):
        return cycle.board
    return without_marks(start)


def _frame(board: Board) -> Box:
    return board.extent or Box(0, 0, 1, 1)


def statistics(start: Board, found: Identity) -> Steps[Statistics | None]:
    """Measure a still life, oscillator or spaceship. Return None for other or huge patterns."""
    board, period = _board_to_measure(start, found), found.period
    if not (found.returns and period and board.cells.bounds):
        return None
    if _frame(board).area > min(_LARGEST, _MAX_MEASURED // period):
        return None
    # Symmetry is not measured among edges and walls, which would have to turn with the pattern.
    orientations = None if board.edges or board.marks else Orientations(board)
    changes, mod, ever, always = 0, None, board.cells, board.cells
    populations, widths, heights = [], [], []
    for age in range(1, period + 1):
        before, board = board, advance(board)
        box = _frame(before) | _frame(board)
        if box.area > 4 * _LARGEST:
            return None
        changes += int(np.count_nonzero(before.cells.grid(box) != board.cells.grid(box)))
        if not any(found.displacement or ()):
            ever, always = ever | board.cells, always & board.cells
        populations.append(board.population)
        bounds = board.cells.bounds or box
        widths.append(bounds.width)
        heights.append(bounds.height)
        if orientations and not mod and period % age == 0 and orientations.include(board):
            mod = age
        yield found.searched
    assert ever.bounds
    travels = found.kind == "spaceship"
    return Statistics(
        heat=changes / period,
        volatility=1.0 if travels else (ever.population - always.population) / ever.population,
        populations=(min(populations), max(populations)),
        size=(max(widths), max(heights)) if travels else ever.bounds[2:],
        mod=mod,
        symmetry=orientations.symmetry if orientations else None,
    )


def _period_map(board: Board, found: Identity) -> Steps[PeriodMap | None]:
    """Find the period of each cell of an oscillator, or of a gun and the start of its stream."""
    period = found.period or 1
    if found.engine:
        box, board = found.engine.grown(4), advance(board, found.searched)
    elif found.kind == "oscillator" and _frame(board).area * period <= _MAX_MAPPED:
        box = _frame(board)
        for later in generations(board, period):
            box |= _frame(later)
            yield found.searched
    else:
        return None
    if box.area * period > _MAX_MAPPED:
        return None
    grids = []
    for later in generations(board, period):
        grids.append(later.cells.grid(box))
        yield found.searched
    history = np.stack(grids)
    left = ever = np.asarray(history.any(axis=0))
    cells = {}
    for divisor in (n for n in range(1, period + 1) if period % n == 0):
        repeats = left & (history[divisor:] == history[: period - divisor]).all(axis=0)
        if repeats.any():
            cells[divisor], left = from_bitmap(repeats), left & ~repeats
        yield found.searched
    return PeriodMap(Box(0, 0, box.width, box.height).grown(1), cells, from_bitmap(ever))
