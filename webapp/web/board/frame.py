"""A frame: what must change on a page for it to show the board.

The page says what its table shows now, so the server needs no memory of it, and any
disagreement, whatever its cause, is mended by the next frame.
"""

import base64
import re
from dataclasses import dataclass

import numpy as np
from flask import request
from werkzeug.utils import cached_property

from ...formats.images import png
from ...life import Board
from ...life.box import Box
from ...life.cells import Bitmap
from .view import MOST_TABLE_CELLS, Screen, View, Window, window_of

SCREEN_COOKIE = "lifeboard_screen"
_PLAIN_SCREEN = Screen(1200, 600, most_cells=2600)
_LARGEST_SCREEN = 4096
_PART = re.compile(" ".join(["([0-9]{1,4})"] * 4))
_NUMERALS = np.array([str(index) for index in range(MOST_TABLE_CELLS)], object)
# Index 0 to 8 is a neighbour count; the second row is for cells that are about to change.
_COUNT_SIGNS = np.array([list(b"012345678"), list(b"abcdefghi")], np.uint8)


def screen() -> Screen:
    """The room that the page has for the board. Its script sends this, and leaves a cookie."""
    said = request.headers.get("Lifeboard-Screen") or request.cookies.get(SCREEN_COOKIE, "")
    size = re.fullmatch("([1-9][0-9]{0,4})x([1-9][0-9]{0,4})", said)
    if not size:
        return _PLAIN_SCREEN
    return Screen(min(int(size[1]), _LARGEST_SCREEN), min(int(size[2]), _LARGEST_SCREEN))


@dataclass
class Frame:
    board: Board
    view: View

    @cached_property
    def window(self) -> Window:
        return window_of(self.view, screen(), self.board.edges)

    @cached_property
    def bitmap(self) -> Bitmap:
        return self.board.cells.bitmap(self.window.box, self.window.halvings)

    @property
    def is_plain(self) -> bool:
        """Without a script, each cell needs a button."""
        return screen() is _PLAIN_SCREEN

    @property
    def picture(self) -> str:
        return "data:image/png;base64," + base64.b64encode(png(self.bitmap)).decode()

    @cached_property
    def changes(self) -> tuple[str, str] | None:
        """The table's cells to turn on and off, by index; None if the page needs a new sheet."""
        shape, _, bits = request.headers.get("Lifeboard-Shown", "").partition(" ")
        box = self.window.box
        if not self.window.is_table:
            return ("", "") if shape == "picture" else None
        if shape != f"{box.width}x{box.height}":
            return None
        try:
            octets = np.frombuffer(base64.b64decode(bits), np.uint8)
        except ValueError:
            return None
        shown = np.unpackbits(octets, count=box.area, bitorder="little").view(bool)
        now = self.bitmap.ravel()
        return _indexes(now & ~shown), _indexes(shown & ~now)

    @property
    def counts(self) -> str:
        """``x y width height signs`` for the part of the table that the page wants explained."""
        wanted = _PART.fullmatch(request.headers.get("Lifeboard-Explain", ""))
        if not wanted or not self.window.is_table:
            return ""
        corner = self.window.box
        box = Box(*map(int, wanted.groups())).moved(corner.x, corner.y) & corner
        if not box.area:
            return ""
        counts, alive = self.board.neighbour_counts(box), self.board.cells.bitmap(box)
        will_change = self.board.rule.fates(alive, counts) != alive
        signs = _COUNT_SIGNS[will_change.view(np.uint8), counts].tobytes().decode()
        return " ".join(map(str, [*box, signs]))


def _indexes(flags: Bitmap) -> str:
    return " ".join(_NUMERALS[flags.nonzero()[0]].tolist())
