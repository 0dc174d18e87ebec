"""Going to another generation: one step, or a jump that runs in slices."""

import secrets
from functools import partial

from flask import Blueprint

from ...life import Board, Outgrown, Refusal
from ...life.messages import Message
from ...life.numbers import LARGEST, past_largest
from ...store.game import Game
from ..core import fields
from ..core.services import work
from ..core.visitor import is_htmx, visitor
from .replies import Jump, Reply, changes, keep_in_sight, summary

blueprint = Blueprint("jumps", __name__)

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
        keep_in_sight(game)
    if reached < jump.target:
        stopped = Message(
            "Time ran out at generation %(reached)s of %(target)s. Go again to continue.",
            reached=reached,
            target=jump.target,
        )
        return Reply([*notices, stopped])
    return Reply(notices, summary(game.board), ends_jump=True)


def _births_and_deaths(before: Board, after: Board) -> Message:
    births = (after.cells - before.cells).population
    return Message(
        "Generation %(generation)s: %(births)s born, %(deaths)s died, population %(population)s.",
        generation=after.generation,
        births=births,
        deaths=before.population + births - after.population,
        population=after.population,
    )
