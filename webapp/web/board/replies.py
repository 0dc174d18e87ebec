"""The path of every request to a board: find it, change it, and answer with a frame."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from ...formats import Pattern
from ...life import Board
from ...life.box import Box, Point
from ...life.messages import Message
from ...store.game import Game
from ..core import effort
from ..core.language import worded
from ..core.notices import see_other
from ..core.services import store
from ..core.visitor import is_htmx, visitor
from .frame import Frame
from .view import View


class Jump(NamedTuple):
    """A jump that is not over. The page asks for the rest."""

    start: int
    target: int
    run: str


class Stamp(NamedTuple):
    """A pattern that waits to be placed."""

    pattern: Pattern
    text: str
    lifted: Box | None  # where it is being moved from


@dataclass
class Reply:
    """What a change has to say besides its frame."""

    notices: list[Message] = field(default_factory=list)
    announcement: Message | None = None  # for screen readers alone
    is_passing: bool = False  # only the frame: the notices and the title stay as they are
    is_replaced: bool = False  # so a selection or a finding no longer applies
    stop: bool = False  # autoplay must end
    jump: Jump | None = None
    ends_jump: bool = False
    stamp: Stamp | None = None
    selection: Box | None = None
    cursor: Point | None = None


def view_of(game: Game) -> View:
    return View.parse(game.view, game.board)


def fit(game: Game) -> None:
    game.view = str(View.fitting(game.board))


def keep_in_sight(game: Game) -> None:
    """After a leap in time the view may show nothing; then go to where the pattern is."""
    view = view_of(game)
    if game.board.cells and not view.follows and not Frame(game.board, view).bitmap.any():
        fit(game)


def summary(board: Board) -> Message:
    return Message(
        "Generation %(generation)s, population %(population)s.",
        generation=board.generation,
        population=board.population,
    )


def reads(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """Pass a view the visitor's board."""

    @wraps(view)
    def wrapper(board_id: str, **arguments: Any) -> ResponseReturnValue:
        return view(store().boards.read(visitor(), board_id), **arguments)

    return wrapper


def changes(view: Callable[..., Reply | None]) -> Callable[..., ResponseReturnValue]:
    """Pass a view the visitor's board, save what it does, and answer. It may be run again."""

    @wraps(view)
    def wrapper(board_id: str, **arguments: Any) -> ResponseReturnValue:
        def apply(game: Game) -> tuple[Game, View, Reply]:
            with effort.handling(game.board):
                reply = view(game, **arguments) or Reply()
            seen_from = view_of(game).following(game.board)
            game.view = str(seen_from)
            return game, seen_from, reply

        game, seen_from, reply = store().boards.change(visitor(), board_id, apply)
        if not is_htmx():
            return see_other(url_for("board.page.show", board_id=board_id), reply.notices)
        return render_template(
            "board/reply.html",
            game=game,
            frame=Frame(game.board, seen_from),
            reply=reply,
            notices=[worded(notice) for notice in reply.notices],
        )

    return wrapper
