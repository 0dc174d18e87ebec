"""The edges of a bounded board: dead, or joined as a torus, Klein bottle, sphere and so on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..messages import Refusal
from .box import Box, Point
from .cells.leaves import Integers

MAX_SIDE = 8192
ENDLESS = 0  # as a width or a height

# No engine that steps every generation can carry a cell this far.
_FAR = 1 << 34

# Which pair of edges is reversed before it is joined. A sphere joins top to left instead.
Twist = Literal["", "top", "side", "both", "sphere"]


@dataclass(frozen=True)
class Edges:
    """A board's size and topology. Cells beyond the edges are dead unless `wrap` is set."""

    width: int
    height: int
    wrap: bool = False
    twist: Twist = ""
    shift: Point = (0, 0)  # how far a cell slides along an edge when it crosses it

    def __post_init__(self) -> None:
        if self.width or self.height:
            check_size(self.width or 1, self.height or 1)
        else:
            check_size(self.width, self.height)
        if self.is_endless and (self.twist or any(self.shift)):
            raise Refusal("Edges that are twisted or shifted need both a width and a height.")
        if self.twist == "sphere" and self.width != self.height:
            raise Refusal("A sphere’s width and height must be equal.")
        if all(self.shift):
            raise Refusal("Only one pair of edges can be shifted.")
        if self.twist and any(self.shift) and not self._is_klein_shift():
            raise Refusal(
                "Of twisted edges only a Klein bottle’s can be shifted: "
                "the twisted pair, by one cell, if their length is even."
            )

    def _is_klein_shift(self) -> bool:
        return (self.twist, self.shift, 0) in [
            ("top", (1, 0), self.width % 2),
            ("side", (0, 1), self.height % 2),
        ]

    @property
    def box(self) -> Box:
        x, width = (0, self.width) if self.width else (-_FAR, 2 * _FAR)
        y, height = (0, self.height) if self.height else (-_FAR, 2 * _FAR)
        return Box(x, y, width, height)

    @property
    def is_endless(self) -> bool:
        """Whether the board is infinite in one direction, as a strip or a tube is."""
        return ENDLESS in (self.width, self.height)

    @property
    def is_plain(self) -> bool:
        """Whether the board is a rectangle with dead edges, or an ordinary torus."""
        return not (self.is_endless or self.twist or any(self.shift))

    def spanning(self, box: Box) -> Box:
        """Stretch a box from edge to edge in each direction in which the board has edges."""
        x, width = (0, self.width) if self.width else (box.x, box.width)
        y, height = (0, self.height) if self.height else (box.y, box.height)
        return Box(x, y, width, height)

    def fold(self, x: int, y: int) -> Point:
        """Map a position beyond edges that wrap to the same cell's position on the board."""
        return self._joined(x, y, *self._crossings(x, y)) if self.wrap else (x, y)

    def folds(self, box: Box) -> Iterator[tuple[Box, Integers, Integers]]:
        """Cut a box at the edges, and yield each piece with its cells' x and y on the board."""
        left, top = self._crossings(box.x, box.y)
        right, bottom = self._crossings(box.right - 1, box.bottom - 1)
        for down in range(top, bottom + 1):
            for across in range(left, right + 1):
                piece = box & self.spanning(box).moved(across * self.width, down * self.height)
                y, x = np.ogrid[piece.y : piece.bottom, piece.x : piece.right]
                yield piece, *self._joined(x, y, across, down)

    def _crossings(self, x: int, y: int) -> Point:
        return self.width and x // self.width, self.height and y // self.height

    def _joined(self, x: Any, y: Any, across: int, down: int) -> tuple[Any, Any]:
        dx, dy = self.shift
        if self.twist == "sphere":
            x, y = (-1 - x if across else x), (-1 - y if down else y)
            x, y = (y, x) if bool(across) != bool(down) else (x, y)
        elif self.twist:
            x = -1 - dx - x if down % 2 and self.twist != "side" else x
            y = -1 - dy - y if across % 2 and self.twist != "top" else y
        else:
            x, y = x + down * dx, y + across * dy
        return x % self.width if self.width else x, y % self.height if self.height else y


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Refusal(
            "The size %(width)s × %(height)s is not possible: "
            "each side must be from 1 to %(most)s.",
            width=width,
            height=height,
            most=MAX_SIDE,
        )
