"""Going to another generation: one step, or a jump that runs in slices."""

from flask import Blueprint

from ...life import Board, Outgrown
from ...life.cells.states import differing
from ...life.numbers import LARGEST, past_largest
from ...messages import Message
from ...store.access import Permission
from ...store.game import Game
from ..core import fields
from ..core.client_state import viewer
from ..core.scheduling import seconds_left
from ..core.services import budgets
from ..core.visitor import is_htmx
from .board_reel import in_sight
from .replies import Reply, command, command_anyway, rerender, summary

blueprint = Blueprint("jumps", __name__)

_BACKS = "back"  # the run of any number of Backs, which make one undo step
_IN_OTHER_TAB = Message("The jump goes on in another tab.")
_BEFORE_EDIT = Message(
    "This is before your last edit, and stepping on will not repeat it. Undo brings it back."
)


@blueprint.post("/step", needs=Permission.EDIT)
@command
def step(game: Game) -> Reply:
    before = game.board
    reply = _jump(game, before.generation + fields.count("generations", "1"))
    if game.board.generation == before.generation + 1 and is_htmx():
        return reply._replace(announcement=_changes(before, game.board))
    return reply


@blueprint.post("/back", needs=Permission.EDIT)
@command
def back(game: Game) -> Reply:
    game.stop()
    if game.board.generation == game.earliest():
        return Reply([Message("This is as far back as the board goes.")])
    edit = game.moment.edit
    game.go_to(game.board.generation - 1, _BACKS, budgets().longest)
    return Reply([_BEFORE_EDIT] if game.moment.edit != edit else [], summary(game.board))


@blueprint.post("/go", needs=Permission.EDIT)
@command
def go(game: Game) -> Reply:
    target = fields.count("generation")
    game.check_reaches(target)
    return _jump(game, target)


@blueprint.post("/continue", needs=Permission.VIEW)
@rerender
def carry_on(game: Game) -> Reply | None:
    """A jump ends when it is stopped, or replaced. A page that has just loaded takes it over."""
    if (target := game.playback.target) is None:
        return None
    if fields.text("take_over"):
        game.hand_jump_to(viewer().page)
    if game.playback.is_jumped_by(viewer().page):
        return _slice(game, target)
    return Reply([_IN_OTHER_TAB])


@blueprint.post("/stop", needs=Permission.EDIT, during_pause=True)
@command_anyway
def stop(game: Game) -> Reply:
    game.stop()
    game.checkpoint()
    return Reply(
        [Message("Stopped at generation %(generation)s.", generation=game.board.generation)]
    )


def _jump(game: Game, target: int) -> Reply:
    if target > LARGEST:
        raise past_largest()
    game.start(viewer().page, target)
    return _slice(game, target)


def _slice(game: Game, target: int) -> Reply:
    playback, edit = game.playback, game.moment.edit
    try:
        seconds = seconds_left(budgets().slice if is_htmx() else budgets().plain)
        has_arrived = game.jump_to(target, playback.page, seconds)
    except Outgrown as outgrown:
        game.stop()
        game.checkpoint()
        return Reply([outgrown.message])

    reached = game.board.generation
    notices = [_BEFORE_EDIT] if game.moment.edit != edit else []
    if not has_arrived and is_htmx():
        game.playback = playback._replace(start=min(playback.start, reached))
        return Reply(notices)
    game.stop()
    if not has_arrived:
        notices.append(
            Message(
                "Time ran out at generation %(reached)s of %(target)s. Go again to continue.",
                reached=reached,
                target=target,
            )
        )
    if abs(target - playback.start) <= 1:
        return Reply(notices, summary(game.board))
    game.checkpoint()
    return Reply(notices, summary(game.board), in_sight(game))


def _changes(before: Board, after: Board) -> Message:
    """With more than two states, cells also change without being born or dying."""
    if after.rule.states > 2 and not after.rule.has_marks:
        return Message(
            "Generation %(generation)s, population %(population)s. "
            "Cells that changed state: %(changed)s.",
            generation=after.generation,
            population=after.population,
            changed=differing(before.states, after.states).population,
        )
    births = (after.cells - before.cells).population
    return Message(
        "Generation %(generation)s: %(births)s born, %(deaths)s died, population %(population)s.",
        generation=after.generation,
        births=births,
        deaths=before.population + births - after.population,
        population=after.population,
    )
