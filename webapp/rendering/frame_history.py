"""The frames before a board, from which a look works out how long each cell has lasted.

They are whole sets of cells, so they serve any view.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..life.board import Board
from ..life.cells import EMPTY, Cells
from ..life.stepping import Outgrown, advance
from ..messages import TooLarge

DEPTH = 12  # frames

_MOST_BYTES = 4 << 20  # of cells in one history
_CELLS_BYTES = 1000  # for the objects round them
_BEHIND = 16  # histories that are kept for Back
REPLAY_SPAN = DEPTH + _BEHIND  # generations that give a board's history, and those for Back
_MOST_AHEAD = 600
# Seconds allowed for skipping to near a generation, and for replaying one generation at a time.
_REPLAY, _WHOLE_REPLAY = 0.03, 0.5
_LONGEST_WHOLE = 5000  # generations
# The envelope fills in the generations between two frames, up to this many and this many bytes.
_MOST_BETWEEN, _MOST_BYTES_BETWEEN = 20, 1 << 18

Earlier = tuple[Cells, ...]  # oldest first
Remember = Callable[[Earlier, Cells], Earlier]
Loader = Callable[[], Board]  # loads an earlier generation, from which to replay


def last_frames(earlier: Earlier, cells: Cells) -> Earlier:
    """Add the cells to the earlier frames, and keep only the last few."""
    count = min(_MOST_BYTES // (cells.nbytes + 1), DEPTH)
    return (*earlier, cells)[-count:] if count else ()


def all_generations(earlier: Earlier, cells: Cells) -> Earlier:
    """Merge the cells into one frame that holds every earlier generation, unless too large."""
    if cells.nbytes + sum(part.nbytes for part in earlier) <= _MOST_BYTES:
        with suppress(TooLarge):
            return (earlier[0] | cells if earlier else cells,)
    return ()


def is_replayable(board: Board) -> bool:
    """Say whether the board is small enough for its history to be worked out again."""
    return board.nbytes <= _MOST_BYTES // DEPTH


class FrameHistory(NamedTuple):
    """A board and the frames before it. With nothing `earlier`, its cells count as old."""

    board: Board
    earlier: Earlier = ()

    @classmethod
    def from_empty(cls, board: Board) -> "FrameHistory":
        return cls(board, (EMPTY,))

    def then(self, board: Board, remember: Remember) -> "FrameHistory":
        """Return the history of the next frame, which shows the given board."""
        last, gap = self, board.generation - self.board.generation
        is_cheap = gap <= _MOST_BETWEEN and gap * board.nbytes <= _MOST_BYTES_BETWEEN
        if remember is all_generations and is_cheap:
            for _ in range(gap - 1):
                last = last.then(advance(last.board), remember)
        return FrameHistory(board, remember(last.earlier, last.board.cells))


class FrameHistories:
    """A cache of one kind of history for the generations after an edit. Any may be missing."""

    def __init__(self, remember: Remember) -> None:
        self._remember = remember
        self._known: dict[int, FrameHistory] = {}

    def add(self, history: FrameHistory) -> FrameHistory:
        self._known[history.board.generation] = history
        return history

    def find(self, board: Board, origin: Loader, previous: int | None = None) -> FrameHistory:
        """Return a board's history: cached, continued from the `previous` frame, or replayed."""
        known = self._known.copy()
        if board.generation in known:
            return known[board.generation]
        nearest = known.get(max((n for n in known if n < board.generation), default=-1))
        if nearest and nearest.board.generation in (previous, board.generation - 1):
            return self.add(nearest.then(board, self._remember))
        if is_replayable(board):
            with suppress(Outgrown):
                return self._replayed(nearest or FrameHistory.from_empty(origin()), board)
        return self.add(FrameHistory(board))

    def for_reel(self, origin: Loader, previous: int | None) -> Callable[[Board], FrameHistory]:
        """Return a function that gives each frame of a reel its history, when called in order."""
        last = None

        def history_of(board: Board) -> FrameHistory:
            nonlocal last
            last = last.then(board, self._remember) if last else self.find(board, origin, previous)
            return self.add(last)

        return history_of

    def _replayed(self, history: FrameHistory, board: Board) -> FrameHistory:
        """Step from a known history up to the board. Of a long way, only the end is recorded."""
        self.add(history)
        gap = board.generation - history.board.generation
        deadline = time.thread_time() + _WHOLE_REPLAY
        if gap > (_LONGEST_WHOLE if self._remember is all_generations else REPLAY_SPAN):
            history = FrameHistory(advance(history.board, gap - REPLAY_SPAN, seconds=_REPLAY))
            if history.board.generation < board.generation - REPLAY_SPAN:
                return self.add(FrameHistory(board))
        while (left := board.generation - history.board.generation) > 1:
            if time.thread_time() > deadline:
                return self.add(FrameHistory(board))
            history = history.then(advance(history.board), self._remember)
            if left <= _BEHIND:
                self.add(history)
        return self.add(history.then(board, self._remember)) if left else history

    def keep_range(self, first: int, last: float) -> None:
        """Forget those outside this range, but for the earliest and, if it goes on, a few more."""
        histories = sorted(self._known.copy().items())
        behind = [item for item in histories if item[0] < first]  # which Back may return to
        kept = [item for item in histories if first <= item[0] <= last][:_MOST_AHEAD]
        self._known = dict(behind[:1] + behind[-_BEHIND:] * (last > first) + kept)

    def nbytes(self) -> int:
        """Estimate the memory used. Neighbouring histories share all but their newest frame."""
        *_, history = self._known.copy().values() or [FrameHistory(Board())]
        newest = max(cells.nbytes for cells in (history.board.cells, *history.earlier[-1:]))
        return (len(self._known) + len(history.earlier)) * (newest + _CELLS_BYTES)
