"""What can be done to a rectangle of the board. The page keeps the rectangle and sends it."""

import secrets
from collections.abc import Callable

from flask import Blueprint, Response

from ...formats import Pattern, macrocell, rle
from ...formats.writing import is_listable
from ...life import Board
from ...life.box import Box
from ...life.cells import EMPTY, Cells
from ...life.messages import Message
from ...life.soup import soup
from ...store.game import Game
from ..core import fields
from .files import heavy, is_large
from .replies import Reply, changes, reads

blueprint = Blueprint("selection", __name__, url_prefix="/selection")

_MOST_AS_RLE = 1_000_000  # cells; more go to the clipboard as macrocell, unexpanded

# Each acts about the origin; what matters is the shape that comes out.
TURNS: dict[str, Callable[[Cells], Cells]] = {
    "rotate": lambda cells: cells.upside_down().transposed(),
    "flip": lambda cells: cells.transposed().upside_down().transposed(),
    "tumble": lambda cells: cells.upside_down(),
}


def selected(board: Board) -> Board:
    """The selected cells alone, on the plane."""
    return Board(board.cells & fields.box("box"), board.rule)


@blueprint.post("/copy")
@reads
def copy(game: Game) -> Response:
    pattern = Pattern(selected(game.board))
    with heavy(is_large(pattern)):
        write = rle.write if is_listable(pattern.board.cells, _MOST_AS_RLE) else macrocell.write
        return Response(write(pattern), mimetype="text/plain")


@blueprint.post("/delete")
@changes
def delete(game: Game) -> Reply:
    box = fields.box("box")
    return _replace(game, box, EMPTY, box)


@blueprint.post("/fill")
@changes
def fill(game: Game) -> Reply:
    box = fields.box("box")
    with heavy(box.area > 1_000_000):
        return _replace(game, box, soup(box, 35, secrets.token_hex()), box)


@blueprint.post("/move")
@changes
def move(game: Game) -> Reply:
    box, dx, dy = fields.box("box"), fields.integer("dx"), fields.integer("dy")
    return _replace(game, box, (game.board.cells & box).moved(dx, dy), box.moved(dx, dy))


@blueprint.post("/turn")
@changes
def turn(game: Game) -> Reply:
    box, how = fields.box("box"), fields.choice("how", TURNS)
    cells = TURNS[how]((game.board.cells & box).moved(-box.x, -box.y))
    # Turning about the origin leaves the box on its far side, along one axis.
    dx, dy = {"rotate": (box.height, 0), "flip": (box.width, 0), "tumble": (0, box.height)}[how]
    after = _quarter_turned(box) if how == "rotate" else box
    return _replace(game, box, cells.moved(after.x + dx, after.y + dy), after)


def _quarter_turned(box: Box) -> Box:
    """About its middle, rounding towards zero so that a second turn undoes the drift."""
    shift = abs(box.width - box.height) // 2 * (1 if box.width > box.height else -1)
    return Box(box.x + shift, box.y - shift, box.height, box.width)


def _replace(game: Game, box: Box, cells: Cells, selection: Box) -> Reply:
    game.edit(game.board.with_cells(game.board.cells - box | cells))
    done = Message("Done. Population: %(population)s.", population=game.board.population)
    return Reply(selection=selection, announcement=done)
