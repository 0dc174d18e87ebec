"""What can be done to a rectangle of the board. The page keeps the rectangle and sends it."""

import secrets

from flask import Blueprint, Response

from ...formats import Pattern, macrocell, rle
from ...formats.writing import is_listable
from ...life import Board, Refusal
from ...life.box import Box
from ...life.cells import EMPTY, Cells
from ...life.messages import Message
from ...life.turning import TURNS, turned
from ...store.game import Game
from ..core import effort, fields
from .editing import random_cells
from .replies import Reply, changes, reads

blueprint = Blueprint("selection", __name__, url_prefix="/selection")

_MOST_AS_RLE = 1_000_000  # cells; more go to the clipboard as macrocell, unexpanded


def selected(board: Board) -> Board:
    """The selected cells alone, on the plane."""
    return Board(board.cells & fields.box("box"), board.rule)


def selected_alive(board: Board) -> Board:
    if not (part := selected(board)).cells:
        raise Refusal("There are no live cells in the selection.")
    return part


@blueprint.post("/copy")
@reads
def copy(game: Game) -> Response:
    pattern = Pattern(selected(game.board))
    with effort.computing(effort.is_wide(pattern.board)):
        write = rle.write if is_listable(pattern.board.cells, _MOST_AS_RLE) else macrocell.write
        return Response(write(pattern), mimetype="text/plain")


@blueprint.post("/delete")
@changes
def delete(game: Game) -> Reply:
    box = fields.box("box")
    return put(game, box, EMPTY, box)


@blueprint.post("/fill")
@changes
def fill(game: Game) -> Reply:
    box = fields.box("box")
    return put(game, box, random_cells(box, 35, secrets.token_hex()), box)


@blueprint.post("/move")
@changes
def move(game: Game) -> Reply:
    box, dx, dy = fields.box("box"), fields.integer("dx"), fields.integer("dy")
    return put(game, box, (game.board.cells & box).moved(dx, dy), box.moved(dx, dy))


@blueprint.post("/turn")
@changes
def turn(game: Game) -> Reply:
    box, how = fields.box("box"), fields.choice("how", TURNS)
    return put(game, box, *turned(game.board.cells & box, box, how))


def put(game: Game, box: Box | None, cells: Cells, selection: Box | None = None) -> Reply:
    """Empty the box and add the cells, as one edit."""
    kept = game.board.cells - box if box else game.board.cells
    game.edit(game.board.with_cells(kept | cells))
    done = Message("Done. Population: %(population)s.", population=game.board.population)
    return Reply(selection=selection, announcement=done)
