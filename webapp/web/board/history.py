"""Reset, Undo and Redo."""

from flask import Blueprint

from ...life.messages import Message
from ...store.game import Game
from .replies import Reply, changes, keep_in_sight, summary

blueprint = Blueprint("history", __name__)


@blueprint.post("/reset")
@changes
def reset(game: Game) -> Reply:
    game.reset()
    return _returned(game)


@blueprint.post("/undo")
@changes
def undo(game: Game) -> Reply:
    if not game.can_undo:
        return Reply([Message("There is nothing to undo.")])
    game.undo()
    return _returned(game)


@blueprint.post("/redo")
@changes
def redo(game: Game) -> Reply:
    if not game.can_redo:
        return Reply([Message("There is nothing to redo.")])
    game.redo()
    return _returned(game)


def _returned(game: Game) -> Reply:
    keep_in_sight(game)
    return Reply(announcement=summary(game.board), is_replaced=True)
