"""Find whether a bounded board's edges changed its result, by running it on the plane too."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..life import Board, Outgrown, advance
from ..life.box import Box
from ..life.cells import Bitmap, Grid, from_grid
from .periodic_objects import MAX_OBJECT_CELLS
from .shapes import cells_of, shape_of, unwrapped
from .walls import without_marks

_SPARKS = 8  # cells by which a pattern may outgrow the board, and still end as it did there


def affected_by_edges(start: Board, end: Board) -> bool:
    """Return whether the board `start` would not have become `end` on the infinite plane."""
    if not start.edges or start.rule.fills_emptiness:  # such a rule has no plane to compare with
        return False
    return not any(_has_same_ending(free, end) for free in _on_plane(without_marks(start)))


def _on_plane(board: Board) -> Iterator[Board]:
    """Yield the pattern on the plane: as it lies, then rejoined if it lies across a seam."""
    edges, box = board.edges, board.extent
    assert edges
    assert box
    yield replace(board, edges=None)
    if not edges.wrap:
        return
    bitmap = board.bitmap(box)
    across = _after_widest_gap(bitmap.T) if edges.width else 0
    down = _after_widest_gap(bitmap) if edges.height else 0
    if across or down:
        box = box.moved(across, down)
        yield Board.of(from_grid(board.grid(box), box.x, box.y), board.rule, None, board.generation)
    if not edges.is_plain and board.population <= MAX_OBJECT_CELLS:
        states = cells_of(unwrapped(shape_of(board.states), edges))
        yield Board.of(states, board.rule, None, board.generation)


def _after_widest_gap(rows: Bitmap) -> int:
    places = np.flatnonzero(rows.any(1))
    if not len(places):
        return 0
    return int(places[np.diff(places, prepend=places[-1] - len(rows)).argmax()])


def _has_same_ending(free: Board, end: Board) -> bool:
    """Return whether `free` becomes `end`. Doubling strides let it give up early if it grows."""
    assert end.edges
    room, stride = end.edges.box.grown(_SPARKS * end.rule.neighbourhood.reach), 1
    while free.generation < end.generation:
        try:
            free = advance(free, min(stride, end.generation - free.generation))
        except Outgrown:
            return False
        if (box := free.cells.bounds) and (box.width > room.width or box.height > room.height):
            return False
        stride *= 2
    box = free.cells.bounds
    return free.population == end.population and (
        not box or np.array_equal(_living(free, box), _living(end, box))
    )


def _living(board: Board, box: Box) -> Grid:
    return board.bitmap(box).view(np.uint8) if board.rule.has_marks else board.grid(box)
