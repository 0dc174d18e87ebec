"""A cache of the generations that follow one starting board: the present, and frames to come."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..formats import Pattern
from ..life import Board, advance
from ..life.stepping import advance_through
from ..rendering.frame_history import FrameHistories, Remember, all_generations, last_frames

_KINDS_OF_HISTORY: tuple[Remember, ...] = last_frames, all_generations
_MOST_BOARDS = 500
_BOARD_BYTES = 1500  # for the objects round the cells


class Timeline:
    """The starting board never changes and Life is deterministic, so nothing here can be stale."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = replace(pattern, board=Board())
        # For each generation: its board, and the seconds that the last step to it took.
        self._known = {pattern.board.generation: (pattern.board, 0.0)}
        self.histories = {kind: FrameHistories(kind) for kind in _KINDS_OF_HISTORY}

    def pattern(self, board: Board) -> Pattern:
        """Return the board with the name and comments of the starting pattern."""
        return replace(self._pattern, board=board)

    def add(self, board: Board, seconds: float = 0) -> None:
        self._known[board.generation] = board, seconds

    def latest(self, generation: int) -> Board | None:
        """Return the cached board of that generation, or else the last one before it."""
        known = self._known.copy()
        if generation not in known:
            generation = max((n for n in known if n < generation), default=-1)
        return known[generation][0] if generation >= 0 else None

    def reach(self, board: Board, generation: int, seconds: float) -> Board:
        """Advance the board towards a generation, starting from a cached one if that is nearer."""
        nearest = self.latest(generation)
        if nearest and nearest.generation >= board.generation:
            board = nearest
        if board.generation != generation:
            began = time.perf_counter()
            board = advance(board, generation - board.generation, seconds=seconds)
            self.add(board, time.perf_counter() - began)
        return board

    def advance_through(
        self, board: Board, generations: Sequence[int], seconds: float
    ) -> Iterator[Board]:
        """Yield the board at each of these generations, stepping only beyond the cached ones."""
        cached = 0
        while cached < len(generations) and (known := self._known.get(generations[cached])):
            board, cached = known[0], cached + 1
            yield board
        began = time.perf_counter()
        for later in advance_through(board, generations[cached:], seconds=seconds):
            self.add(later, time.perf_counter() - began)
            yield later
            began = time.perf_counter()

    def cost(self, first: int, last: int) -> float:
        """Return the seconds that were spent on stepping from one generation to the other."""
        return sum(seconds for n, (_, seconds) in self._known.copy().items() if first < n <= last)

    def keep_range(self, first: int, last: float) -> None:
        """Forget the generations outside this range."""
        kept = [item for item in self._known.copy().items() if first <= item[0] <= last]
        self._known = dict(kept[-_MOST_BOARDS:])
        for histories in self.histories.values():
            histories.keep_range(first, last)

    def nbytes(self) -> int:
        cells = sum(board.nbytes + _BOARD_BYTES for board, _ in self._known.copy().values())
        histories = sum(each.nbytes() for each in self.histories.values())
        return cells + histories + sum(map(len, self._pattern.comments))
