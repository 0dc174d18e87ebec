"""/embed: a player for other people's pages. Each request brings the pattern; nothing is stored."""

import math
import time
from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ..caching import Cache
from ..formats import Pattern, posting
from ..life import Board
from ..life.numbers import LARGEST
from ..messages import Busy, Message, Refusal
from ..rendering.looks import DEFAULT_LOOK, LOOKS
from ..store.access import Permission
from ..viewing.frames import ScreenDisplay
from ..viewing.lifeviewer import script_of
from ..viewing.opening_view import OpeningView
from ..viewing.playing import DEFAULT_SPEED, Source
from ..viewing.reels import Reel, build_reel
from ..viewing.timeline import Timeline
from ..viewing.view import Screen, View
from .core import errors, fields, guards
from .core.client_state import viewer
from .core.language import translate
from .core.services import budgets
from .core.visitor import is_htmx

blueprint = Blueprint("embed", __name__, url_prefix="/embed")

_EMPTY = Message("No live cells are left.")  # the board's own message invites drawing
_SCREEN = Screen(480, 300)  # until the page has sent its size
# The generations that each page has reached, so that its next reel need not start from the first.
_timelines = Cache[Timeline](32 << 20, 60, lambda timeline: timeline.nbytes() + posting.MAX_READ)


@blueprint.get("", needs=Permission.PUBLIC)
def show() -> str:
    guards.let_be_framed()
    return render_template("embed/page.html", **_context())


@blueprint.post("/frames", needs=Permission.PUBLIC)
def frames() -> str:
    return render_template("embed/reply.html", **_context())


@blueprint.errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    """Show a small error page. The usual one would not fit, and its links refuse frames."""
    if is_htmx():
        return errors.refused(refusal)
    page = render_template("embed/refused.html", cause=translate(refusal.message))
    return page, errors.status_of(refusal)


def _context() -> dict[str, Any]:
    text = fields.text("pattern")
    pattern = posting.from_address(text)
    opening = _opening_view(pattern)
    key = text, viewer().page
    timeline = _timelines.get(key) or Timeline(pattern)
    try:
        reel = _reel(pattern.board, timeline, opening)
    finally:
        _timelines.put(key, timeline)
    return {
        "reel": reel,
        "viewer": viewer(),
        "pattern": pattern,
        "text": text,
        "query": posting.escaped(text),
        "opening": opening,
    }


def _opening_view(pattern: Pattern) -> OpeningView:
    """Return the view that the pattern's script asks for, or else play and follow the pattern."""
    if script := script_of(pattern):
        return replace(script.opening, shows_all=True)  # the player cannot zoom or pan
    edges = pattern.board.edges
    return OpeningView(plays=True, follows=not edges or edges.is_endless)


def _first_wanted(start: Board, timeline: Timeline) -> Board:
    """Advance to where the page is. If that takes more than a slice, the page must ask again."""
    client = viewer()
    if not client.seen:
        return start
    generation = min(max(client.after or client.seen.generation, start.generation), LARGEST)
    board = timeline.reach(start, generation, budgets().slice)
    if board.generation < generation:
        timeline.keep_range(board.generation, math.inf)
        raise Busy
    timeline.keep_range(client.seen.generation, math.inf)
    return board


def _reel(start: Board, timeline: Timeline, opening: OpeningView) -> Reel:
    client, board = viewer(), _first_wanted(start, timeline)
    screen = _SCREEN if client.is_plain else client.screen
    view = View.valid_for(board, client.view or opening.view(start, screen))
    look = LOOKS.get(fields.text("look"), DEFAULT_LOOK).under(board.rule)
    until = opening.until if opening.until and board.generation < opening.until else LARGEST
    source = Source(board, last=until, timeline=timeline, is_shown=client.after is not None)
    if look.remember:
        history_of = timeline.histories[look.remember].for_reel(lambda: start, client.after)
        source = source._replace(history_of=history_of)
    display = ScreenDisplay(board, view, screen, look, client.is_dark)
    speed = opening.speed(DEFAULT_SPEED).within(client.speed_limit)
    deadline = time.thread_time() + budgets().reel
    reel = build_reel(source, display, speed, client.ahead or None, deadline)
    if reel.frames and (last := reel.frames[-1]).ending and not last.board.population:
        reel.frames[-1] = last._replace(ending=_EMPTY)
    return reel
