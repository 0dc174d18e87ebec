"""Colouring one frame after another, in a look."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..life.board import Board
from ..life.box import Box
from ..life.cells import Cells, Grid
from .dots import densities, dots, looked_up, toned
from .frame_history import DEPTH, FrameHistory
from .looks import PLAIN_LOOK, Look
from .palettes import Palette, palette


class Painting(NamedTuple):
    numbers: Grid  # each dot's place in the palette
    palette: Palette


# A dot's memory is one byte: how long it has lasted, and these flags. The next frame adds its
# own two, and a table gives the new memory, which takes far less time than the arithmetic would.
_IS_ALIVE, _HAS_CHANGED, _WAS_ALIVE, _A_FRAME = 1, 2, 4, 8


def _remembered(byte: int) -> int:
    is_alive = bool(byte & _IS_ALIVE)
    has_changed = byte & _HAS_CHANGED or is_alive != bool(byte & _WAS_ALIVE)
    lasted = 0 if has_changed else min(byte // _A_FRAME + 1, DEPTH)
    return lasted * _A_FRAME + is_alive * _WAS_ALIVE


_REMEMBERED = bytes(map(_remembered, range(256)))


@cache
def _numbers(look: Look) -> bytes:
    """For each memory, its place in the palette."""
    memories = range((DEPTH + 1) * _A_FRAME)
    return bytes(look.numbers[bool(n & _WAS_ALIVE)][n // _A_FRAME] for n in memories).ljust(256)


class Painter:
    """It remembers its last frame, so the next costs one look at the cells and not `DEPTH`."""

    def __init__(self, look: Look = PLAIN_LOOK) -> None:
        self.look = look
        self._cells: Cells | None = None
        self._box, self._level = Box(0, 0, 0, 0), -1
        self._dots = self._memory = np.zeros((0, 0), np.uint8)

    def paint(self, past: FrameHistory, box: Box, level: int = 0) -> Painting:
        """The box counts dots of side ``2 ** level``. For them, to last is to stay as dense."""
        if not self.look.keep:
            return _plain(past.board, box, level)
        is_covered = level == self._level and (box == self._box or self._box.covers(box))
        if not (is_covered and past.earlier and past.earlier[-1] is self._cells):
            # A view that has moved once will move again.
            is_moving = level == self._level and not is_covered and len(past.earlier) > 1
            self._box, self._level = box.grown((4 + box.span // 32) * is_moving), level
            self._begin(past.earlier or (past.board.cells,))
        self._add(past.board.cells)
        part = ... if box == self._box else box.within(self._box)
        numbers = looked_up(_numbers(self.look), self._memory[part])
        if not level:
            return Painting(numbers, self.look.palette)
        return Painting(*toned(numbers, self._dots[part], self.look.palette, len(self.look.dead)))

    def _begin(self, frames: tuple[Cells, ...]) -> None:
        self._dots = densities(frames[0], self._box, self._level)
        self._memory = (self._dots > 0).view(np.uint8) * _WAS_ALIVE + DEPTH * _A_FRAME
        for cells in frames[1:]:
            self._add(cells)

    def _add(self, cells: Cells) -> None:
        before, self._cells = self._dots, cells
        news = self._dots = densities(cells, self._box, self._level)
        if self._level:
            news = (news > 0).view(np.uint8) + (news != before).view(np.uint8) * _HAS_CHANGED
        self._memory = looked_up(_REMEMBERED, self._memory + news)


def _plain(board: Board, box: Box, level: int) -> Painting:
    colours = palette(board.rule)
    if not level:
        return Painting(dots(board.states, board.rule, box), colours)
    dense = densities(board.states, box, level)
    is_one_state = len(board.states.planes) == 1
    states = (
        (dense > 0).view(np.uint8) if is_one_state else dots(board.states, board.rule, box, level)
    )
    return Painting(*toned(states, dense, colours))
