"""Crop and colour a run of frames as one array, indexed by frame, row and column."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..life.board import Board
from ..life.box import Box
from ..life.cells import Cells, Grid
from .dots import bitmaps, cropped, densities, dots, looked_up, toned
from .frame_history import DEPTH, FrameHistory, all_generations
from .looks import Look
from .palettes import PLAIN, Palette, palette

_MOST_DOTS = 1 << 17  # in one array, so that it stays in the processor's cache


class Ages(NamedTuple):
    """How dense each dot of some frames is, and for how many frames it has been so."""

    last: Cells  # those of the last frame
    box: Box
    level: int
    dots: Grid
    lasted: Grid  # 0 to DEPTH


class Painting(NamedTuple):
    numbers: Grid  # each dot's place in the palette
    palette: Palette
    ages: Ages | None = None  # from which the next painting can continue


def frames_at_once(box: Box) -> int:
    """Return how many frames of this size are best painted together."""
    return max(_MOST_DOTS // max(box.area, 1), 1)


def paint(
    histories: Sequence[FrameHistory],
    box: Box,
    level: int,
    look: Look | None,
    previous: Painting | None = None,
) -> Painting:
    """Paint consecutive frames within a box, which counts dots of side ``2 ** level``.

    Without a look, each dot says only whether it holds a live cell. Passing the `previous`
    painting saves cropping the frames before these again.
    """
    if not look:
        return Painting(bitmaps([each.board.cells for each in histories], box, level), PLAIN)
    if not look.remember:
        return _plain([history.board for history in histories], box, level)
    if look.remember is all_generations:
        ages = _ages_within_envelope(histories, box, level)
    else:
        ages = _ages(histories, box, level, previous.ages if previous else None)
    part = slice(-len(histories), None), *box.within(ages.box)
    dense, lasted = ages.dots[part], ages.lasted[part]
    numbers = looked_up(_numbers(look), lasted + lasted + (dense > 0).view(np.uint8))
    if not level:
        return Painting(numbers, look.palette, ages)
    return Painting(*toned(numbers, dense, look.palette, len(look.dead)), ages)


@cache
def _numbers(look: Look) -> bytes:
    """Return each place in the look's palette, by ``2 * lasted + is_alive``."""
    return bytes(number for pair in zip(*look.numbers, strict=True) for number in pair)


def _ages(histories: Sequence[FrameHistory], box: Box, level: int, ages: Ages | None) -> Ages:
    """Continue the ages if they lead up to these frames, or else start from the earlier frames."""
    earlier, frames = histories[0].earlier, [history.board.cells for history in histories]
    if ages and ages.level == level and not ages.box.covers(box):
        box = box.grown(4 + box.span // 32)  # a view that has moved once will move again
    elif ages and ages.level == level and earlier and earlier[-1] is ages.last:
        return _continued(ages, frames, ages.box, level)
    # The frames are cut into arrays from the end, so that the last array holds all the new ones.
    frames, size, ages = [*earlier, *frames], max(len(frames), frames_at_once(box)), None
    for end in reversed(range(len(frames), 0, -size)):
        ages = _continued(ages, frames[max(end - size, 0) : end], box, level)
    assert ages
    return ages


def _continued(before: Ages | None, frames: Sequence[Cells], box: Box, level: int) -> Ages:
    """Work out the ages in these frames. With nothing before, the first has always been so."""
    dense = _densities(frames, box, level)
    lasted = np.full_like(dense, DEPTH)
    if before:
        lasted[0] = before.lasted[-1] + (before.lasted[-1] < DEPTH).view(np.uint8)
        lasted[0] *= (dense[0] == before.dots[-1]).view(np.uint8)
    lasted[1:] *= (dense[1:] == dense[:-1]).view(np.uint8)
    # A dot is at most n frames older than it was n frames ago. Doubling n needs only four passes.
    gap = 1
    while gap < min(len(frames), DEPTH):
        np.minimum(lasted[gap:], lasted[:-gap] + gap, out=lasted[gap:])
        gap *= 2
    return Ages(frames[-1], box, level, dense, lasted)


def _ages_within_envelope(histories: Sequence[FrameHistory], box: Box, level: int) -> Ages:
    """Compare each frame with its own history, which holds all earlier generations as one."""
    frames = [history.board.cells for history in histories]
    unions = [earlier[0] if earlier else board.cells for board, earlier in histories]
    dense = _densities(frames, box, level)
    lasted = (dense == _densities(unions, box, level)).view(np.uint8) * DEPTH
    return Ages(frames[-1], box, level, dense, lasted)


def _densities(frames: Sequence[Cells], box: Box, level: int) -> Grid:
    if not level:
        return cropped(frames, box)
    return np.array([densities(cells, box, level) for cells in frames])


def _plain(boards: Sequence[Board], box: Box, level: int) -> Painting:
    rule, frames = boards[0].rule, [board.states for board in boards]
    dense = _densities(frames, box, level)
    if not level:
        return Painting(dense, palette(rule))
    if all(len(states.planes) == 1 for states in frames):
        shown = (dense > 0).view(np.uint8)
    else:
        shown = np.array([dots(states, rule, box, level) for states in frames])
    return Painting(*toned(shown, dense, palette(rule)))
