"""Build a reel: the frames of one reply, which a page then shows by its own clock."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from ..life import Board
from ..rendering.frame_history import all_generations, is_replayable
from ..rendering.looks import Look
from ..rendering.painting import frames_at_once, paint
from .frames import Display, Frame
from .playing import Batch, Source, Speed, play

_BYTES_A_SECOND = 200_000  # of Play, so that a slow link is not blocked for long
# The deadline is checked between batches, so they are small where each frame is slow to draw.
_BATCH, _SLOW_BATCH = 80, 6


class Reel(NamedTuple):
    frames: list[Frame]
    board: Board  # the first frame's, or the one just before it
    speed: Speed
    pace: float | None  # frames a second, if the board is playing
    look: Look | None
    is_own_view: bool = True  # false for a watcher who looks wherever the owner does


def build_reel(
    source: Source, display: Display, speed: Speed, seconds: float | None, deadline: float = inf
) -> Reel:
    """Draw the source's board and that many seconds of Play after it; with None, the board alone.

    The reel is cut short if it grows too large, or at the `deadline`. That is in the thread's
    processor time, or a reel delayed by mere waiting could end before the frame that is on screen.
    """
    batches: Iterable[Batch] = [([source.board], None)]
    if seconds is not None:
        count, size = ceil(seconds * speed.pace) + 1, _batch_size(source.board, display)
        batches = play(source, speed, count, size, deadline)
    frames, bytes_left = [], (seconds or 0) * _BYTES_A_SECOND
    for frame in _drawn(batches, source, display):
        frames.append(frame)
        bytes_left -= len(frame.cells) + len(frame.shades) + len(frame.counts)
        if bytes_left <= 0:
            break
    pace = None if seconds is None else speed.pace
    return Reel(frames, source.board, speed, pace, display.look)


def _batch_size(board: Board, display: Display) -> int:
    if not is_replayable(board):  # its history may have gaps, which one array cannot show
        return 1
    is_envelope = display.look and display.look.remember is all_generations
    is_slow = display.follows or display.window.level or is_envelope
    return min(_SLOW_BATCH if is_slow else _BATCH, frames_at_once(display.window.box))


def _drawn(batches: Iterable[Batch], source: Source, display: Display) -> Iterator[Frame]:
    """Paint each batch as one array, or as several if the view moves to other cells meanwhile."""
    painting = None
    for boards, ending in batches:
        aimed = [(board, *display.aim(board)) for board in boards]
        for (box, level), group in groupby(aimed, lambda each: (each[1].box, each[1].level)):
            shown, windows, views = zip(*group, strict=True)
            painting = paint([*map(source.history_of, shown)], box, level, display.look, painting)
            texts = display.write(shown, painting, windows[0])
            parts = zip(shown, windows, views, painting.numbers, texts, strict=True)
            for board, window, view, grid, text in parts:
                is_last = board is boards[-1]
                yield Frame(board, window, view, grid, *text, ending if is_last else None)
