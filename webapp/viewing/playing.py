"""Which generations Play shows, how fast, and where it ends."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..analysis.edge_effects import affected_by_edges
from ..life import Board, Outgrown, advance
from ..life.numbers import LARGEST, past_largest
from ..messages import Message

MOST_AHEAD = 8000  # milliseconds of frames that a page may ask for

_SCREEN_PACE = 60
_FRAMES_A_DOUBLING = 5


class Speed(NamedTuple):
    name: str
    pace: float  # frames a second
    stride: int | None = 1  # generations a frame, on average; None if it keeps doubling

    @classmethod
    def of(cls, generations: int) -> "Speed":
        """That many generations a second."""
        stride = 2 * round(generations / _SCREEN_PACE / 2) or 1
        return cls(str(generations), generations / stride, stride)

    def within(self, limit: "Speed | None") -> "Speed":
        """This speed, or the limit if that shows fewer frames a second."""
        return limit if limit and limit.pace < self.pace else self

    def after(self, generation: int, start: int) -> int:
        """The generation of the next frame. It depends on no clock, so all viewers agree."""
        if self.stride is None:
            gone = max(generation - start, _FRAMES_A_DOUBLING) // _FRAMES_A_DOUBLING
            return generation + (1 << (gone.bit_length() - 1))
        if self.stride % 2:
            return generation + self.stride
        # A steady stride would freeze any oscillator whose period divides it.
        return generation + self.stride + (1 if generation % 2 else -1)


SPEEDS = {
    speed.name: speed
    for speed in [
        *map(Speed.of, [1, 2, 5, 10, 20, 30, 60, 250, 1000, 10_000, 1_000_000]),
        Speed("doubling", pace=4 * _FRAMES_A_DOUBLING, stride=None),
    ]
}
DEFAULT_SPEED = SPEEDS["10"]
FLASH_SAFE = {name: SPEEDS[name] for name in ("1", "2")}

_EMPTY = Message("No live cells are left. Draw some, or choose a pattern.")
_STILL = Message("The board has stopped changing.")
_AS_ASKED = Message("Paused where the pattern asks. Press Play to go on.")
_BY_EDGES = {
    _EMPTY: Message(
        "No live cells are left, because of the board’s edges. "
        "On the infinite plane it would go differently."
    ),
    _STILL: Message(
        "The board has stopped changing, because of its edges. "
        "On the infinite plane it would go differently."
    ),
}


def play(
    board: Board,
    speed: Speed,
    start: int = 0,
    last: int = LARGEST,
    step: Callable[[Board, int], Board] = advance,
    origin: Callable[[], Board] | None = None,
) -> Iterator[tuple[Board, Message | None]]:
    """The board and those that Play shows after it; with the last, the reason that it ends.

    A `step` may stop short for lack of time. If it gets nowhere, so does this, without a reason.
    Given the board's `origin`, the reason says whether the edges brought the end about.
    """

    def reason(before: Board | None, board: Board) -> Message | None:
        ending = _ending(before, board, last)
        if ending in _BY_EDGES and origin and board.edges and affected_by_edges(origin(), board):
            return _BY_EDGES[ending]
        return ending

    ending = reason(None, board)
    yield board, ending
    while not ending:
        before = board
        try:
            board = step(board, min(speed.after(board.generation, start), last) - board.generation)
        except Outgrown as outgrown:
            yield outgrown.board, outgrown.message
            return
        if board.generation == before.generation:
            return
        ending = reason(before, board)
        yield board, ending


def _ending(before: Board | None, board: Board, last: int) -> Message | None:
    is_lifeless = not (board.population or board.rule.fills_emptiness)
    if is_lifeless and (not board.marks or _is_still(board)):  # a Super rule's labels may go on
        return _EMPTY
    if board.generation >= last:
        return past_largest().message if last == LARGEST else _AS_ASKED
    # Two frames of an oscillator can look alike too, so consecutive generations decide.
    if before and board.states == before.states and _is_still(board):
        return _STILL if board.population else _EMPTY
    return None


def _is_still(board: Board) -> bool:
    """A rule that alternates must leave it alone in both of its phases."""
    phases = [1, 2] if board.rule.alternates else [1]
    return all(advance(board, generations).states == board.states for generations in phases)
