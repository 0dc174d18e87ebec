"""What a page says of itself with each request."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

from flask import Response, after_this_request, current_app, g, request

from ...life.box import Box
from ...rendering.looks import DEFAULT_LOOK, LOOKS, PLAIN_LOOK, Look
from ...viewing.playing import FLASH_SAFE, MOST_AHEAD, Speed
from ...viewing.view import Screen, View
from .access import is_on_task_board
from .fields import whole_number

SCREEN_COOKIE = "lifeboard_screen"
LOOK_COOKIE = "lifeboard_look"
SPEED_LIMIT_COOKIE = "lifeboard_speed_limit"  # static/js/player.js reads it too
PLAIN_SCREEN = Screen(1200, 600, most_cells=2600)  # without a script, each cell needs a button

_PART = re.compile(" ".join(["([0-9]{1,4})"] * 4))


class Seen(NamedTuple):
    """A state of a board: the generation, after one of its edits."""

    edit: int
    generation: int


class ClientState(NamedTuple):
    page: str  # its own name for itself
    screen: Screen
    view: View | None  # without one, it looks where the owner last did
    shape: str  # of the table that it has
    legend: str  # the key of the one that it has
    is_dark: bool  # its theme, which pictures must suit
    look: Look
    speed_limit: Speed | None  # the speed last chosen in this browser, if it is flash-safe
    seen: Seen | None  # what was on the screen
    command: int | None  # commands are numbered, so that one sent twice is done once
    ahead: float | None  # seconds of Play that it wants; 0 while it rests
    after: int | None  # the last generation that it has a frame for
    explained: Box | None  # the part of the table that it wants neighbour counts for
    explain_all: bool  # in every frame, not just the first
    version: str  # of the board that it has, when it asks whether there is another

    @property
    def is_plain(self) -> bool:
        return self.screen is PLAIN_SCREEN


def viewer() -> ClientState:
    if "viewer" not in g:
        # A link that is followed has no headers of its own.
        said = request.headers.get("Lifeboard-Viewer") or request.args.get("viewer", "")
        # A task looks as it does in lessons, on the wall and on paper, which also costs less.
        usual = PLAIN_LOOK if is_on_task_board() else DEFAULT_LOOK
        g.viewer = _parsed(dict(parse_qsl(said)), request.cookies, usual)
    found: ClientState = g.viewer
    return found


def remember(cookie: str, value: str) -> None:
    """Keep one of the browser's own choices for as long as its session, or forget an empty one."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        lifetime = current_app.permanent_session_lifetime if value else 0
        response.set_cookie(cookie, value, max_age=lifetime, samesite="Lax")
        return response


def _parsed(said: dict[str, str], cookies: Mapping[str, str], usual: Look) -> ClientState:
    """Whatever makes no sense counts as not said."""

    def number(name: str) -> int | None:
        value = whole_number(said[name]) if name in said else None
        return None if value is None else max(value, 0)

    page = said.get("page", "")
    edit, generation, ahead = number("edit"), number("generation"), number("ahead")
    part = _PART.fullmatch(said.get("explained", ""))
    return ClientState(
        page=page if re.fullmatch("[a-z0-9]{1,32}", page) else "-",
        screen=Screen.parse(said.get("screen", cookies.get(SCREEN_COOKIE, ""))) or PLAIN_SCREEN,
        view=View.parse(said.get("view", "")),
        shape=said.get("shape", ""),
        legend=said.get("legend", ""),
        is_dark="dark" in said,
        look=LOOKS.get(cookies.get(LOOK_COOKIE, ""), usual),
        speed_limit=FLASH_SAFE.get(cookies.get(SPEED_LIMIT_COOKIE, "")),
        seen=None if edit is None or generation is None else Seen(edit, generation),
        command=number("command"),
        ahead=None if ahead is None else min(ahead, MOST_AHEAD) / 1000,
        after=number("after"),
        explained=Box(*map(int, part.groups())) if part else None,
        explain_all="explain_all" in said,
        version=said.get("version", ""),
    )
