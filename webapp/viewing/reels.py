"""A reel: the frames of one reply, which a page shows by its own clock."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..life import Board
from ..life.box import Box
from ..messages import Message
from ..rendering.frame_history import FrameHistory
from ..rendering.looks import PLAIN_LOOK, Look
from ..rendering.painting import Painter
from .follow_pattern import followed
from .frames import Frame
from .view import Screen, View, window_of

_BYTES_A_SECOND = 200_000  # of Play, so that a slow link is not blocked for long


class Shot(NamedTuple):
    """A frame in its reel."""

    frame: Frame
    view: View
    has_moved: bool  # since the shot before
    ending: Message | None  # why Play stops here


class Reel(NamedTuple):
    shots: list[Shot]
    pace: float | None  # frames a second, if the board is playing
    is_own_view: bool = True  # as a watcher may have none, and look where the owner does
    look: Look = PLAIN_LOOK


def shots(
    played: Iterable[tuple[Board, Message | None]],
    view: View,
    screen: Screen,
    *,
    seen: int | None = None,
    explained: Box | None = None,
    explain_all: bool = False,
    is_dark: bool = False,
    look: Look = PLAIN_LOOK,
    past_of: Callable[[Board], FrameHistory] = FrameHistory,
) -> Iterator[Shot]:
    """A view that follows moves only when time does: not in the generation already `seen`."""
    window, painter = None, Painter(look)
    for board, ending in played:
        moved = view if board.generation == seen else followed(view, board, screen)
        has_moved = not window or moved is not view
        if has_moved or not window:
            view, window = moved, window_of(moved, screen, board.edges)
        frame = Frame.of(board, window, explained, is_dark, painter, past_of(board))
        yield Shot(frame, view, has_moved, ending)
        explained = explained if explain_all else None


def cut(shots: Iterable[Shot], seconds: float, pace: float, deadline: float) -> Iterator[Shot]:
    """The first, and that much Play after it, unless they grow too large or cost too much.

    The deadline is in the thread's processor time. A reel that mere waiting had cut short could end
    before the frame that the page has reached.
    """
    frames, nbytes = math.ceil(seconds * pace) + 1, seconds * _BYTES_A_SECOND
    for shot in shots:
        yield shot
        frames -= 1
        nbytes -= len(shot.frame.dots) + len(shot.frame.counts) + len(shot.frame.shades)
        if frames <= 0 or nbytes <= 0 or time.thread_time() > deadline:
            return
