"""The starting positions of the labs, which are the small boards in lessons."""

from functools import cache
from typing import NamedTuple

from ..library.entries import built_in, fixed_board
from ..life import Board
from ..life.box import Box, Point
from ..life.cells import EMPTY, Cells
from ..life.edges import Edges
from ..life.soup import soup
from ..viewing.playing import Speed
from .challenges import CHALLENGES

_MOST_DRAWABLE = 200  # cells; a larger lab is a picture


class Lab(NamedTuple):
    start: Board
    window: Box
    stride: int = 1  # generations to a frame of Play
    marked: Point | None = None  # the cell that the lesson is about

    @property
    def is_drawable(self) -> bool:
        return self.window.area <= _MOST_DRAWABLE

    @property
    def speed(self) -> Speed:
        return Speed("", pace=5 if self.window.width < 20 else 15, stride=self.stride)


def shape(text: str) -> Cells:
    """Return the cells of a built-in pattern's id, or of an RLE text."""
    rle = next((entry.rle for entry in built_in() if entry.id == text), text)
    return fixed_board(rle).cells


def _centred(cells: Cells, width: int, height: int, stride: int = 1) -> Lab:
    window = Box(0, 0, width, height)
    return Lab(Board(cells.centred(window)), window, stride)


def _rule(rle: str) -> Lab:
    return Lab(Board(shape(rle).moved(1, 1)), Box(0, 0, 5, 5), marked=(2, 2))


def _glider(edges: Edges | None) -> Lab:
    return Lab(Board(shape("glider").moved(1, 1), edges=edges), Box(0, 0, 8, 8))


def _ship(id: str) -> Lab:
    torus = Edges(18, 9, wrap=True)
    return Lab(Board(shape(id).moved(9, 2), edges=torus), torus.box)


@cache
def labs() -> dict[str, Lab]:
    torus = Edges(60, 40, wrap=True)
    stable = ("block", "beehive", "boat", "blinker", "toad", "beacon")
    return {
        "birth": _rule("obo2$bo!"),
        "survival": _rule("o$bo$2bo!"),
        "loneliness": _rule("o$bo!"),
        "overpopulation": _rule("obo$bo$obo!"),
        "one-cell": _centred(shape("o!"), 5, 5),
        "two-cells": _centred(shape("2o!"), 5, 5),
        "predict-corner": _centred(shape("2o$o!"), 6, 6),
        "predict-t": _centred(shape("3o$bo!"), 7, 6),
        **{id: _centred(shape(id), 6, 6) for id in stable},
        **{id: _ship(id) for id in ("lwss", "mwss", "hwss")},
        "glider-dead": _glider(Edges(8, 8)),
        "glider-torus": _glider(Edges(8, 8, wrap=True)),
        "glider-plane": _glider(None),
        "gun": Lab(Board(shape("gosper-gun").moved(2, 2)), Box(0, 0, 48, 28)),
        "r-pentomino": _centred(shape("r-pentomino"), 150, 100, stride=7),
        "diehard": _centred(shape("diehard"), 54, 36),
        "soup": Lab(Board(soup(torus.box, 35, "lesson"), edges=torus), torus.box, stride=3),
        **{id: _centred(EMPTY, 9, 9) for id in CHALLENGES},
    }


TRIPLETS = {
    "chevron": "bo$obo!",
    "diagonal": "o$bo$2bo!",
    "bent": "o$b2o!",
    "corner": "2o$o!",
    "line": "3o!",
}
