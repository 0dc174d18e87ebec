"""Find what moves in a pattern, and how fast: a spaceship, or the engine of a puffer.

This is a quick guess, for a view to follow. `puffers` has the proof, which takes a far jump.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..life import Board, Outgrown, advance
from ..life.box import Box, Point
from ..life.cells import Bitmap
from .effort import SECOND, Effort, EffortSpent
from .periods import displacement

_GENERATIONS = 1200  # enough for a switch engine to settle and come round twice
_MAX_EFFORT = SECOND // 2
_CELLS_A_UNIT = 700  # cutting out the fronts costs one unit of effort for this many cells
_LARGEST = 4_000_000  # cells in the bounds
_DEPTH = 32  # a front is the outermost cells on one side of the pattern, this many deep


class MovingObject(NamedTuple):
    box: Box  # where it is now
    shift: Point  # in one period
    period: int
    leaves_trail: bool = False


def find_moving_object(start: Board) -> MovingObject | None:
    """Return the pattern itself if it is a spaceship, or else its engine if it has exactly one.

    An engine is a front of the pattern that keeps coming back further on, and is more than
    spaceships flying ahead.
    """
    board, bounds, effort = start, start.cells.bounds, Effort(_MAX_EFFORT)
    occurrences: dict[tuple[int, int, bytes], list[tuple[int, Box]]] = {}
    engines: dict[int, MovingObject] = {}  # by side
    for age in range(1, _GENERATIONS):
        try:
            board = effort.advance(board)
        except (Outgrown, EffortSpent):
            break
        if not (bounds and board.cells.bounds):
            return None
        if shift := displacement(start, board):
            return MovingObject(bounds, shift, age) if any(shift) else None
        if board.cells.bounds.area > _LARGEST:
            break
        effort.left -= board.cells.bounds.area // _CELLS_A_UNIT
        for side, (box, cells) in enumerate(_fronts(board, board.cells.bounds)):
            seen = occurrences.setdefault((side, box.width, cells.tobytes()), [])
            seen.append((age, box))
            is_new = side not in engines and len(seen) == 3
            found = _moving_evenly(seen) if is_new else None
            if found and not _is_only_spaceships(board, side, found.period):
                engines[side] = found
    velocities = {(dx / period, dy / period) for _, (dx, dy), period, _ in engines.values()}
    return engines.popitem()[1] if len(velocities) == 1 else None


def _strip(bounds: Box, side: int, depth: int) -> Box:
    """Return the strip along one side of the bounds: 0 is left, 1 right, 2 top and 3 bottom."""
    inset = [(depth - bounds.width, 0), (bounds.width - depth, 0)]
    inset += [(0, depth - bounds.height), (0, bounds.height - depth)]
    return bounds & bounds.moved(*inset[side]) if depth < bounds[2 + side // 2] else bounds


def _fronts(board: Board, bounds: Box) -> Iterator[tuple[Box, Bitmap]]:
    """Yield the cells near each side of the bounds, in the smallest box that holds them."""
    whole = board.cells.bitmap(bounds)
    for side in range(4):
        strip = _strip(bounds, side, _DEPTH)
        cells = whole[strip.within(bounds)]
        xs, ys = (np.flatnonzero(cells.any(axis)).tolist() for axis in (0, 1))
        box = Box.between(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1).moved(strip.x, strip.y)
        yield box, whole[box.within(bounds)]


def _moving_evenly(occurrences: list[tuple[int, Box]]) -> MovingObject | None:
    """If three occurrences are evenly spaced, return the object where it was at the start."""
    (age, first), (later, second), (last, third) = occurrences
    period, dx, dy = later - age, second.x - first.x, second.y - first.y
    if not (dx or dy) or (last, third) != (later + period, second.moved(dx, dy)):
        return None
    box = first.moved(-dx * age // period, -dy * age // period)
    return MovingObject(box, (dx, dy), period, leaves_trail=True)


def _is_only_spaceships(board: Board, side: int, period: int) -> bool:
    """Return whether a front is only spaceships. Several depths are tried, lest one cut a ship."""
    bounds = board.cells.bounds
    assert bounds
    depths = range(_DEPTH - 8, _DEPTH + 8)
    fronts = (replace(board, cells=board.cells & _strip(bounds, side, depth)) for depth in depths)
    return any(displacement(front, advance(front, period)) for front in fronts)
