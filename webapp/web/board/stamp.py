"""Placing a pattern on the board. Until it is placed, the page holds it as text in a form."""

from dataclasses import replace

from flask import Blueprint

from ...formats import Pattern, macrocell
from ...life import Refusal
from ...life.box import Box
from ...life.messages import Message
from ...store.game import Game
from ..core import fields
from .files import heavy, is_large, uploaded
from .replies import Reply, Stamp, changes
from .selection import TURNS, selected

blueprint = Blueprint("stamp", __name__)


@blueprint.post("/stamp")
@changes
def hold(game: Game) -> Reply:
    """Offer a pattern for placing, turned if the request says ``how``."""
    pattern = uploaded()
    if fields.text("how"):
        board = pattern.board
        cells = TURNS[fields.choice("how", TURNS)](board.cells)
        pattern = replace(pattern, board=replace(board, cells=cells.at(0, 0), edges=None))
    return _holding(pattern, _lifted())


@blueprint.post("/lift")
@changes
def lift(game: Game) -> Reply:
    """Offer the selection for placing elsewhere."""
    if not (board := selected(game.board)).cells:
        raise Refusal("There are no live cells in the selection.")
    return _holding(Pattern(board), fields.box("box"))


def _holding(pattern: Pattern, lifted: Box | None) -> Reply:
    with heavy(is_large(pattern)):
        return Reply(
            list(pattern.notes), stamp=Stamp(pattern, macrocell.write(pattern).decode(), lifted)
        )


def _lifted() -> Box | None:
    return fields.box("lifted") if fields.text("lifted") else None


@blueprint.post("/place")
@changes
def place(game: Game) -> Reply:
    """Add a pattern to the board, with the corner of its live cells at ``x``, ``y``."""
    stamp, board = uploaded().board, game.board
    kept = board.cells - box if (box := _lifted()) else board.cells
    game.edit(board.with_cells(kept | stamp.cells.at(fields.integer("x"), fields.integer("y"))))
    reply = Reply(
        announcement=Message("Done. Population: %(population)s.", population=game.board.population)
    )
    if stamp.rule != board.rule:
        reply.notices.append(
            Message(
                "The pattern is meant for %(its)s, but this board runs %(ours)s.",
                its=str(stamp.rule),
                ours=str(board.rule),
            )
        )
    return reply
