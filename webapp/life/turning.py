"""Turning and flipping what lies in a box."""

from .box import Box
from .cells import Cells

TURNS = ("rotate", "flip", "tumble")  # a quarter clockwise, left to right, top to bottom


def turned(cells: Cells, box: Box, how: str) -> tuple[Cells, Box]:
    """The cells of a box, and the box, after a turn about its middle."""
    cells = cells.moved(-box.x, -box.y)
    if how == "flip":
        return cells.transposed().upside_down().transposed().moved(box.right, box.y), box
    if how == "tumble":
        return cells.upside_down().moved(box.x, box.bottom), box
    # Rounded towards zero, so that a second turn undoes the drift.
    shift = abs(box.width - box.height) // 2 * (1 if box.width > box.height else -1)
    after = Box(box.x + shift, box.y - shift, box.height, box.width)
    return cells.upside_down().transposed().moved(after.right, after.y), after
