"""Small drawings of cells, for the `thumbnail` macro."""

from typing import NamedTuple

import numpy as np
import segno
from flask import Flask

from ...formats.images import svg_path
from ...life.box import Box
from ...life.cells import Cells, from_points

_MOST_DOTS = 256
_GRID_UP_TO = 48


class Drawing(NamedTuple):
    width: int
    height: int
    path: str

    @property
    def has_grid(self) -> bool:
        return max(self.width, self.height) <= _GRID_UP_TO


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        drawing=drawing, frame_round=frame_round, qr_code=qr_code, from_points=from_points
    )


def drawing(cells: Cells, box: Box) -> Drawing:
    """The cells in the box, several to a dot if they are many."""
    halvings = ((box.span - 1) // _MOST_DOTS).bit_length()
    dots = box.coarsened(halvings)
    return Drawing(dots.width, dots.height, svg_path(cells.bitmap(dots, halvings)))


def frame_round(cells: Cells, least: int = 7) -> Box:
    """A square with the cells in its middle."""
    box = cells.bounds or Box(0, 0, 1, 1)
    side = max(box.span + 2, least)
    return Box(box.x - (side - box.width) // 2, box.y - (side - box.height) // 2, side, side)


def qr_code(text: str) -> Drawing:
    modules = np.pad(np.array(segno.make_qr(text).matrix, bool), 4)  # with the quiet zone
    return Drawing(len(modules), len(modules), svg_path(modules))
