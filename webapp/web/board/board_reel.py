"""What the viewer is shown of a game: from where, and which generations."""

import time
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ...life import Board
from ...life.numbers import LARGEST
from ...messages import Busy, Message
from ...rendering.looks import PLAIN_LOOK
from ...store.game import Game
from ...viewing.follow_pattern import followed
from ...viewing.frames import Frame
from ...viewing.playing import play
from ...viewing.reels import Reel, cut, shots
from ...viewing.view import View, window_of
from ..core.access import access
from ..core.assignment import watched_task
from ..core.client_state import viewer
from ..core.services import budgets

_SPECK = 100  # pixels
_LATER_REEL = 3  # times as long to make as the first, which a click waits for
_WATCHERS_LAG = 0.5  # seconds, so that they seldom see past the generation of a Pause


def view_of(game: Game) -> View:
    view = viewer().view or game.viewpoint.view
    if viewer().view or access().may_draw:
        return View.onto(game.board, view)
    return View.onto(game.board, view).for_any_screen(game.viewpoint.screen, game.board.edges)


def in_sight(game: Game) -> View:
    """After a leap in time the view may show nothing, or a speck; then go to the pattern."""
    board = game.board
    view = view_of(game).glided(board.generation)
    window = window_of(view, viewer().screen, board.edges)
    if not board.extent or not board.states:
        return view
    if (
        not (window.is_table or view.track)
        and board.extent.span >> window.level < _SPECK / window.size
    ):
        return replace(View.fitting(board), follows=view.follows)
    if Frame.of(board, window).grid.any():
        return view
    return followed(view, board, viewer().screen) if view.follows else View.fitting(board)


def version(game: Game) -> int:
    """Changes with anything that the viewer must be told of."""
    if access().may_change:  # whose page knows of all but what partners do
        return game.moment.edit if game.has_partners else 0
    return zlib.crc32(f"{game.revision} {game.viewpoint.columns()}".encode())


def reel(game: Game, view: View | None = None, seen: int | None = None) -> Reel:
    """The present; and if the board is playing, as much of the future as the page asks for."""
    said = viewer()
    if access().may_change:  # whatever has set the speed, a flash-safe choice holds
        game.playback = game.playback._replace(speed=game.playback.speed.within(said.speed_limit))
    speed = game.playback.speed
    first = None if said.ahead is None else _first_played(game)
    ahead = said.ahead if said.ahead and first is not None else 0
    deadline = time.thread_time() + budgets().reel * (1 if said.after is None else _LATER_REEL)
    played = [(game.board, None)] if first is None else _played(game, first, deadline)
    is_own_view = bool(view or said.view or access().may_draw)
    look = said.look.under(game.board.rule)
    if first is None and look.keep and not game.pasts(look.keep)(game.board).earlier:
        look = PLAIN_LOOK  # the cells' past is not known, so no colour may tell of it
    all_shots = shots(
        played,
        view.suiting(game.board) if view else view_of(game),
        said.screen,
        seen=seen if is_own_view else None,
        explained=said.explained,
        explain_all=said.explain_all,
        is_dark=said.is_dark,
        look=look,
        past_of=game.pasts(look.keep, said.after),
    )
    shown = list(cut(all_shots, ahead, speed.pace, deadline))
    return Reel(shown, None if first is None else speed.pace, is_own_view, look)


def board_context(game: Game, shown: Reel | None = None) -> dict[str, Any]:
    """What the templates of a board need, whoever is looking at it."""
    return {
        "game": game,
        "reel": shown or reel(game),
        "viewer": viewer(),
        "may_change": access().may_change,
        "may_draw": access().may_draw,
        "watched_task": watched_task(),
    }


def _first_played(game: Game) -> int | None:
    """The generation from which the viewer's page is to play, if it is."""
    playback, present = game.playback, game.board.generation
    if not access().may_change:
        return playback.reached(present, time.time() - _WATCHERS_LAG)
    return present if playback.is_played_by(viewer().page) else None


def _played(game: Game, first: int, deadline: float) -> Iterator[tuple[Board, Message | None]]:
    said = viewer()
    goes_on = said.after is not None and said.seen == (game.moment.edit, first)
    if goes_on and said.after:
        first = max(first, said.after)
    board = game.foresee(min(first, LARGEST), budgets().slice)
    step = partial(game.step_ahead, deadline=deadline)
    speed, start, last = game.playback.speed, game.playback.start, game.playback.last
    played = play(board, speed, start, last, step, origin=game.last_edited)
    # A page that goes on has the first frame already, and nothing to gain if it gets no other.
    yield from islice(played, 1, 2) if goes_on else islice(played, 1)
    try:
        yield from played
    except Busy:
        return
