"""/embed: a player for other people's pages. Each request brings the pattern; nothing is stored."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ..caching import Cache
from ..formats import Pattern, posting
from ..life import Board, advance
from ..life.numbers import LARGEST
from ..messages import Busy, Message, Refusal
from ..rendering.frame_history import FrameHistories, FrameHistory
from ..rendering.looks import DEFAULT_LOOK, LOOKS, Look
from ..store.access import Permission
from ..store.playback import Playback
from ..viewing.lifeviewer import script_of
from ..viewing.opening_view import OpeningView
from ..viewing.playing import DEFAULT_SPEED, Speed, play
from ..viewing.reels import Reel, cut, shots
from ..viewing.view import Screen, View
from .core import errors, fields, guards
from .core.client_state import viewer
from .core.language import translate
from .core.services import budgets
from .core.visitor import is_htmx

blueprint = Blueprint("embed", __name__, url_prefix="/embed")

_EMPTY = Message("No live cells are left.")  # the board's own words ask for more to be drawn
_SCREEN = Screen(480, 300)  # until the page has said
# Where each page has come to, so that its next reel need not begin at the beginning.
_reached = Cache[Board](16 << 20, seconds=60, size=lambda board: board.nbytes + posting.MAX_READ)
_pasts = Cache[FrameHistories](
    16 << 20, seconds=60, size=lambda pasts: pasts.nbytes() + posting.MAX_READ
)


@blueprint.get("", needs=Permission.PUBLIC)
def show() -> str:
    guards.let_be_framed()
    return render_template("embed/page.html", **_context())


@blueprint.post("/frames", needs=Permission.PUBLIC)
def frames() -> str:
    return render_template("embed/reply.html", **_context())


@blueprint.errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    """The site's own page of errors would not fit, and links to pages that refuse frames."""
    if is_htmx():
        return errors.refused(refusal)
    page = render_template("embed/refused.html", cause=translate(refusal.message))
    return page, errors.status_of(refusal)


def _context() -> dict[str, Any]:
    text = fields.text("pattern")
    pattern = posting.from_address(text)
    staging = _staging(pattern)
    playback = Playback(staging.speed(DEFAULT_SPEED).within(viewer().speed_limit))
    look = LOOKS.get(fields.text("look"), DEFAULT_LOOK).under(pattern.board.rule)
    return {
        # As much of a game as a reel tells of.
        "game": {"board": pattern.board, "moment": {"edit": 0}, "playback": playback},
        "reel": _reel(text, pattern.board, staging, playback.speed, look),
        "viewer": viewer(),
        "pattern": pattern,
        "text": text,
        "query": posting.escaped(text),
        "staging": staging,
    }


def _staging(pattern: Pattern) -> OpeningView:
    """A script's notes are for its author, who sees them on the board."""
    if script := script_of(pattern):
        return replace(script.staging, shows_all=True)  # the player cannot zoom or pan
    edges = pattern.board.edges
    return OpeningView(plays=True, follows=not edges or edges.is_endless)


def _first_wanted(text: str, start: Board) -> Board:
    """If getting there takes more than a slice, the page asks again and it goes on from here."""
    said = viewer()
    if not said.seen:
        return start
    generation = min(max(said.after or said.seen.generation, start.generation), LARGEST)
    near = _reached.get((text, said.page))
    board = near if near and near.generation <= generation else start
    board = advance(board, generation - board.generation, seconds=budgets().slice)
    _reached.put((text, said.page), board)
    if board.generation < generation:
        raise Busy
    return board


def _reel(text: str, start: Board, staging: OpeningView, speed: Speed, look: Look) -> Reel:
    said, board = viewer(), _first_wanted(text, start)
    screen, ahead = _SCREEN if said.is_plain else said.screen, said.ahead or 0
    view = View.onto(board, said.view or staging.view(start, screen))
    deadline = time.thread_time() + budgets().reel
    played = _played(board, staging, speed) if ahead else [(board, None)]
    pasts = _pasts.take((text, said.page)) or FrameHistories()
    pasts.keep(said.seen.generation if said.seen else 0, math.inf)
    past_of = pasts.in_turn(look.keep, lambda: start, said.after) if look.keep else FrameHistory
    all_shots = shots(played, view, screen, is_dark=said.is_dark, look=look, past_of=past_of)
    sent = list(cut(all_shots, ahead, speed.pace, deadline))
    _pasts.put((text, said.page), pasts)
    return Reel(sent, speed.pace if ahead else None, look=look)


def _played(
    board: Board, staging: OpeningView, speed: Speed
) -> Iterator[tuple[Board, Message | None]]:
    def step(board: Board, generations: int) -> Board:
        return advance(board, generations, seconds=budgets().slice)

    last = staging.until if staging.until and board.generation < staging.until else LARGEST
    # A page that goes on has the first frame already.
    played = islice(play(board, speed, last=last, step=step), viewer().after is not None, None)
    return (
        (later, ending and (ending if later.population else _EMPTY)) for later, ending in played
    )
