"""The generations after one edit that a process has at hand: the present, and frames to come."""

import time
from dataclasses import replace
from typing import NamedTuple

from ..formats import Pattern
from ..life import Board, advance
from ..rendering.frame_history import FrameHistories

_MOST_BOARDS = 500
_BOARD_BYTES = 1500  # for the objects round the cells


class Known(NamedTuple):
    board: Board
    seconds: float = 0  # that its last stride took


class Timeline:
    """Edits never change and Life is deterministic, so nothing here can be stale."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = replace(pattern, board=Board())
        self._known = {pattern.board.generation: Known(pattern.board)}
        self.pasts = FrameHistories()

    def pattern(self, board: Board) -> Pattern:
        return replace(self._pattern, board=board)

    def add(self, board: Board) -> None:
        self._known[board.generation] = Known(board)

    def latest(self, generation: int) -> Board | None:
        """The board of that generation, or else the last before it."""
        known = self._known.copy()
        if generation not in known:
            generation = max((n for n in known if n < generation), default=-1)
        return known[generation].board if generation >= 0 else None

    def step(self, board: Board, generations: int, seconds: float) -> Known:
        """`advance`, unless the result is at hand."""
        if not (known := self._known.get(board.generation + generations)):
            began = time.perf_counter()
            later = advance(board, generations, seconds=seconds)
            known = self._known[later.generation] = Known(later, time.perf_counter() - began)
        return known

    def keep(self, first: int, last: float) -> None:
        """Forget the generations outside these."""
        kept = [item for item in self._known.copy().items() if first <= item[0] <= last]
        self._known = dict(kept[-_MOST_BOARDS:])
        self.pasts.keep(first, last)

    def nbytes(self) -> int:
        cells = sum(known.board.nbytes + _BOARD_BYTES for known in self._known.copy().values())
        return cells + self.pasts.nbytes() + sum(map(len, self._pattern.comments))
