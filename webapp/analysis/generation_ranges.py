"""Step through a range of generations, applying any edits that were made on the way."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..life import Board, advance
from ..life.box import Box, enclosing


class Edit(NamedTuple):
    """A generation at which the board was changed, and how to load the board as it became."""

    generation: int
    load: Callable[[], Board]


def edits_within(edits: Sequence[Edit], after: int, last: int) -> list[Edit]:
    return [edit for edit in edits if after < edit.generation <= last]


def generations(board: Board, count: int, edits: Sequence[Edit] = ()) -> Iterator[Board]:
    """Yield `count` generations from this one, one at a time, as all may not fit in memory."""
    for later, length in _unedited_runs(board, count, edits):
        yield later
        for _ in range(length - 1):
            yield (later := advance(later))


def enclosing_box(board: Board, count: int, edits: Sequence[Edit] = ()) -> Box:
    """Return a box that holds the pattern for that many generations, with a margin."""
    runs = _unedited_runs(board, count, edits)
    boxes = [box for start, length in runs if (box := _box_of_run(start, length))]
    return enclosing(boxes or [Box(-1, -1, 3, 3)])


def _box_of_run(board: Board, count: int) -> Box | None:
    if board.edges and not board.edges.is_endless:
        return board.edges.box
    boxes = [box for later in generations(board, count) if (box := later.states.bounds)]
    if not (boxes or board.edges):
        return None
    box = enclosing(boxes or [Box(0, 0, 1, 1)]).grown(1)
    return board.edges.spanning(box) if board.edges else box


def _unedited_runs(board: Board, count: int, edits: Sequence[Edit]) -> Iterator[tuple[Board, int]]:
    """Yield the first board and the length of each stretch of generations between edits."""
    end = board.generation + count
    starts = [
        Edit(board.generation, lambda: board),
        *edits_within(edits, board.generation, end - 1),
    ]
    ends = [*(edit.generation for edit in starts[1:]), end]
    for start, its_end in zip(starts, ends, strict=True):
        yield start.load(), its_end - start.generation
