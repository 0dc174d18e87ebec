"""Placing a pattern on the board. Until it is placed, the page holds it as text in a form."""

from dataclasses import replace

from flask import Blueprint

from ...formats import Pattern, macrocell
from ...life import Board
from ...life.box import Box
from ...life.messages import Message
from ...life.turning import TURNS, turned
from ...store.game import Game
from ..core import effort, fields
from .files import uploaded
from .replies import Reply, Stamp, changes
from .selection import put, selected_alive

blueprint = Blueprint("stamp", __name__)


@blueprint.post("/stamp")
@changes
def hold(game: Game) -> Reply:
    """Offer a pattern for placing, turned if the request says ``how``."""
    pattern = uploaded()
    if fields.text("how"):
        pattern = replace(pattern, board=_turned(pattern.board, fields.choice("how", TURNS)))
    return _holding(pattern, fields.optional_box("lifted"))


def _turned(board: Board, how: str) -> Board:
    """With its edges, if it has any, as it may yet replace the board."""
    if not board.extent:
        return board
    cells, box = turned(board.cells, board.extent, how)
    edges = board.edges and replace(board.edges, width=box.width, height=box.height)
    return replace(board, cells=cells.moved(-box.x, -box.y), edges=edges)


@blueprint.post("/lift")
@changes
def lift(game: Game) -> Reply:
    """Offer the selection for placing elsewhere."""
    return _holding(Pattern(selected_alive(game.board)), fields.box("box"))


def _holding(pattern: Pattern, lifted: Box | None) -> Reply:
    with effort.computing(effort.is_wide(pattern.board)):
        text = macrocell.write(pattern).decode()
    return Reply(list(pattern.notes), stamp=Stamp(pattern, text, lifted))


@blueprint.post("/place")
@changes
def place(game: Game) -> Reply:
    """Add a pattern to the board, with the corner of its live cells at ``x``, ``y``."""
    stamp, board = uploaded().board, game.board
    lifted = fields.optional_box("lifted")
    reply = put(game, lifted, stamp.cells.at(fields.integer("x"), fields.integer("y")))
    if stamp.rule != board.rule:
        reply.notices.append(
            Message(
                "The pattern is meant for %(its)s, but this board runs %(ours)s.",
                its=str(stamp.rule),
                ours=str(board.rule),
            )
        )
    return reply
