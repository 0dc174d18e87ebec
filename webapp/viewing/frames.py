"""A frame: one generation through one window.

It says what every cell in the window is, not what has changed. So a page may skip frames,
and any disagreement, whatever its cause, is mended by the next.
"""

from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..formats.images import address, png
from ..life import Board
from ..life.box import Box
from ..life.cells import Bitmap, Grid
from ..rendering.frame_history import FrameHistory
from ..rendering.painting import Painter
from .view import Window

# The last digit of a neighbour count, or no count. The second row is for cells about to change.
_COUNT_SIGNS = np.array([list(b"0123456789-"), list(b"abcdefghij+")], np.uint8)


class Frame(NamedTuple):
    board: Board
    window: Window
    grid: Grid  # a small number for each dot, which a palette turns into a colour
    dots: str  # a table's cells, or the address of a picture
    counts: str  # ``x y width height signs``, for the part that is explained
    shades: str = ""  # in a table, a look's: those of the dead cells, and those of the live

    @classmethod
    def of(
        cls,
        board: Board,
        window: Window,
        explained: Box | None = None,
        is_dark: bool = False,
        painter: Painter | None = None,
        past: FrameHistory | None = None,
    ) -> "Frame":
        """`explained` counts from the table's corner."""
        painter = painter or Painter()
        grid, colours = painter.paint(past or FrameHistory(board), window.box, window.level)
        if not window.is_table:
            picture = png(grid, colours[is_dark])
            return cls(board, window, grid, address(picture, "png"), "")
        counts = _counts(board, window.box, explained) if explained else ""
        if not painter.look.keep:
            return cls(board, window, grid, _planes(grid), counts)
        alive = np.packbits(grid >= len(painter.look.dead), bitorder="little")
        return cls(board, window, grid, _text(alive.tobytes()), counts, painter.look.signs(grid))

    def rows(self, markup: Sequence[str]) -> list[str]:
        """Each row's cells, given the markup for each number."""
        return ["".join(row) for row in np.array(markup, object)[self.grid].tolist()]


def _planes(grid: Grid) -> str:
    """A small number for each cell, as a plane of bits for each binary digit, lowest first."""
    digits = int(grid.max(initial=1)).bit_length()
    planes = [grid & (1 << digit) for digit in range(digits)] if digits > 1 else [grid]
    return _text(b"".join([np.packbits(plane, bitorder="little").tobytes() for plane in planes]))


def _text(data: bytes) -> str:
    return b64encode(data).decode()


def _counts(board: Board, table: Box, part: Box) -> str:
    box = part.moved(table.x, table.y) & table
    if not box.area:
        return ""
    return " ".join(map(str, [*box, _signs(board, box)]))


def _signs(board: Board, box: Box) -> str:
    """A character for each cell; or if any needs more, each ends in a comma."""
    rule, now, later = board.rule, board.grid(box), board.next_grid(box)
    if not rule.has_life:
        return _characters(now != later, -1)
    tens, units = np.divmod(board.neighbour_counts(box), 10)
    signs = _characters(rule.alive(now) != rule.alive(later), units)
    if not tens.any():
        return signs
    return "".join(f"{ten or ''}{sign}," for ten, sign in zip(tens.flat, signs, strict=True))


def _characters(will_change: Bitmap, digits: np.ndarray | int) -> str:
    return bytes(_COUNT_SIGNS[will_change.view(np.uint8), digits].ravel()).decode()
