"""Reset, Undo and Redo."""

from flask import Blueprint

from ...messages import Message
from ...store.access import Permission
from ...store.game import Game
from ...store.history import Step
from ...viewing.view import View
from .board_reel import view_showing_pattern
from .replies import REPLACED, Reply, command, summary

blueprint = Blueprint("history", __name__)


@blueprint.post("/reset", needs=Permission.EDIT)
@command
def reset(game: Game) -> Reply:
    if game.reset():
        return _restored_reply(game)
    return Reply([Message("The board is already as you last edited it. Undo takes an edit back.")])


@blueprint.post("/undo", needs=Permission.EDIT)
@command
def undo(game: Game) -> Reply:
    return _reply_for_step(game, game.undo()) or Reply([Message("There is nothing to undo.")])


@blueprint.post("/redo", needs=Permission.EDIT)
@command
def redo(game: Game) -> Reply:
    return _reply_for_step(game, game.redo()) or Reply([Message("There is nothing to redo.")])


def _reply_for_step(game: Game, step: Step | None) -> Reply | None:
    """Reply to Undo or Redo, restoring the view if the step replaced the whole pattern."""
    if not step:
        return None
    reply = _restored_reply(game)
    if step.presentation:
        return reply._replace(view=View.valid_for(game.board, step.presentation.view))
    return reply


def _restored_reply(game: Game) -> Reply:
    return Reply(announcement=summary(game.board), view=view_showing_pattern(game), event=REPLACED)
