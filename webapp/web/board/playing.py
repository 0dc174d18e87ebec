"""Moving through time: steps, jumps, autoplay, and the ways back."""

import secrets
from functools import partial

from flask import Blueprint

from ...life import Board, Outgrown, Refusal, advance
from ...life.messages import Message
from ...life.numbers import LARGEST, past_largest
from ...store.game import Game
from ..core import effort, fields
from ..core.services import work
from ..core.visitor import is_htmx, visitor
from .frame import Frame
from .replies import Jump, Reply, changes, fit, view_of

blueprint = Blueprint("playing", __name__)

SPEEDS = ["1", "2", "5", "10", "20", "30", "60", "250", "1000", "10000", "1000000", "doubling"]

_FRAME_SECONDS = 0.05
_SLICE_SECONDS = 0.4
_PLAIN_POST_SECONDS = 5

_BEFORE_EDIT = Message(
    "This is before your last edit, and stepping on will not repeat it. Undo brings it back."
)


@blueprint.post("/step")
@changes
def step(game: Game) -> Reply:
    before = game.board
    reply = _jump(game, before.generation + fields.count("generations", "1"))
    if game.board.generation == before.generation + 1 and is_htmx():
        reply.announcement = _births_and_deaths(before, game.board)
    return reply


@blueprint.post("/back")
@changes
def back(game: Game) -> Reply:
    if game.board.generation == game.earliest():
        game.player = ""
        return Reply([Message("This is as far back as the board goes.")])
    return _jump(game, game.board.generation - 1)


@blueprint.post("/go")
@changes
def go(game: Game) -> Reply:
    target = fields.count("generation")
    if target < game.board.generation and target < game.earliest():
        raise Refusal(
            "This board goes back only to generation %(earliest)s.", earliest=game.earliest()
        )
    return _jump(game, target)


@blueprint.post("/continue")
@changes
def carry_on(game: Game) -> Reply:
    jump = Jump(fields.count("start"), fields.count("generation"), fields.token("run"))
    # A jump ends when it is stopped, or something else takes over the board.
    return _slice(game, jump) if game.player == jump.run else Reply(is_passing=True, ends_jump=True)


@blueprint.post("/stop")
@changes
def stop(game: Game) -> Reply:
    game.player = ""
    game.checkpoint()
    return Reply(
        [Message("Stopped at generation %(generation)s.", generation=game.board.generation)],
        ends_jump=True,
    )


def _jump(game: Game, target: int) -> Reply:
    if target > LARGEST:
        raise past_largest()
    game.player = secrets.token_hex(4)
    return _slice(game, Jump(min(game.board.generation, target), target, game.player))


def _slice(game: Game, jump: Jump) -> Reply:
    distance, edit = abs(jump.target - game.board.generation), game.moment.edit
    try:
        seconds = _SLICE_SECONDS if is_htmx() else _PLAIN_POST_SECONDS
        work().slice(visitor(), partial(game.go_to, jump.target, jump.run), seconds)
    except Outgrown as outgrown:
        game.checkpoint()
        return Reply([outgrown.message], ends_jump=True)

    reached = game.board.generation
    notices = [_BEFORE_EDIT] if game.moment.edit != edit else []
    if reached < jump.target and is_htmx():
        return Reply(notices, jump=jump._replace(start=min(jump.start, reached)))
    if distance > 1:
        game.checkpoint()
        _keep_in_sight(game)
    if reached < jump.target:
        stopped = Message(
            "Time ran out at generation %(reached)s of %(target)s. Go again to continue.",
            reached=reached,
            target=jump.target,
        )
        return Reply([*notices, stopped])
    return Reply(notices, _summary(game.board), ends_jump=True)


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
        game.go_to(seen, run, _PLAIN_POST_SECONDS)
    return Reply(is_passing=True)


@blueprint.post("/speed")
@changes
def speed(game: Game) -> Reply:
    game.speed = fields.choice("speed", SPEEDS)
    return Reply(is_passing=True)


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
    _keep_in_sight(game)
    return Reply(announcement=_summary(game.board), is_replaced=True)


def _keep_in_sight(game: Game) -> None:
    """After a leap in time the view may show nothing; then go to where the pattern is."""
    view = view_of(game)
    if game.board.cells and not view.follows and not Frame(game.board, view).bitmap.any():
        fit(game)


def _summary(board: Board) -> Message:
    return Message(
        "Generation %(generation)s, population %(population)s.",
        generation=board.generation,
        population=board.population,
    )


def _births_and_deaths(before: Board, after: Board) -> Message:
    births = (after.cells - before.cells).population
    return Message(
        "Generation %(generation)s: %(births)s born, %(deaths)s died, population %(population)s.",
        generation=after.generation,
        births=births,
        deaths=before.population + births - after.population,
        population=after.population,
    )
