"""Autoplay. The page keeps the pace, and asks for each frame."""

from flask import Blueprint

from ...life import Board, Outgrown, advance
from ...life.messages import Message
from ...life.numbers import LARGEST, past_largest
from ...store.game import Game
from ..core import effort, fields
from .replies import Reply, changes

blueprint = Blueprint("autoplay", __name__)

SPEEDS = ["1", "2", "5", "10", "20", "30", "60", "250", "1000", "10000", "1000000", "doubling"]

_FRAME_SECONDS = 0.05
_REWIND_SECONDS = 5


@blueprint.post("/frame")
@changes
def frame(game: Game) -> Reply:
    """One frame of autoplay. The first of a run takes the board over from any other tab."""
    run, generations = fields.token("run"), fields.count("generations")
    if fields.text("first"):
        game.player = run
    elif game.player != run:
        return Reply([Message("Paused, because this board is in use in another tab.")], stop=True)

    before = game.board
    try:
        with effort.computing(is_heavy=False):
            game.go_to(min(before.generation + generations, LARGEST), run, _FRAME_SECONDS)
            ending = _ending(before, game.board)
    except Outgrown as outgrown:
        ending = outgrown.message
    if ending:
        return Reply([ending], stop=True)
    return Reply(is_passing=not fields.text("first"))


def _ending(before: Board, board: Board) -> Message | None:
    if not board.population:
        return Message("No live cells are left. Draw some, or choose a pattern.")
    if board.generation == LARGEST:
        return past_largest().message
    # Two frames of an oscillator can look alike too, so consecutive generations decide.
    looks_still = board.generation > before.generation and board.cells == before.cells
    if looks_still and advance(board).cells == board.cells:
        return Message("The board has stopped changing.")
    return None


@blueprint.post("/pause")
@changes
def pause(game: Game) -> Reply:
    """Take back a frame that was still on its way when Pause was pressed."""
    run, seen = fields.token("run"), fields.count("generation")
    if game.player == run == game.moment.run and seen < game.board.generation:
        game.go_to(seen, run, _REWIND_SECONDS)
    return Reply(is_passing=True)


@blueprint.post("/speed")
@changes
def speed(game: Game) -> Reply:
    game.speed = fields.choice("speed", SPEEDS)
    return Reply(is_passing=True)
