"""The page itself, and its panels."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...formats.decoding import MAX_BYTES
from ...formats.exports import EXPORTS
from ...library import STARTERS
from ...life import Refusal
from ...life.rule import PRESETS
from ...store.game import Game
from ..core import errors, fields
from ..core.addresses import link_address
from ..core.language import worded
from ..core.services import services, store
from ..core.visitor import is_htmx, visitor
from ..core.work import Busy
from .autoplay import SPEEDS
from .editing import WouldCut
from .frame import SCREEN_COOKIE, Frame
from .replies import Reply, reads, view_of

blueprint = Blueprint("page", __name__)

PANELS = ("patterns", "board", "files", "explore", "share", "more", "keys")
_PANEL_OF = {
    "board.files.open": "files",
    "board.editing.random": "patterns",
    "board.editing.edges": "board",
    "board.editing.rule": "board",
    "board.jumps.go": "board",
}


@blueprint.get("")
@reads
def show(game: Game) -> ResponseReturnValue:
    if "plain" in request.args:  # scripts have been turned off since the cookie was left
        response = redirect(url_for(".show", board_id=game.id))
        response.delete_cookie(SCREEN_COOKIE)
        return response
    store().boards.visit(visitor(), game.id)
    return _page(game, fields.text("panel"))


@blueprint.get("/panel")
@reads
def panel(game: Game) -> str:
    return render_panel(game, fields.text("panel"))


def render_panel(game: Game, name: str) -> str:
    return render_template("board/panel.html", **_panel_context(game, name))


def _page(game: Game, panel: str, **context: Any) -> str:
    return render_template(
        "board/page.html",
        frame=Frame(game.board, view_of(game)),
        reply=Reply(),
        speeds=SPEEDS,
        max_upload=MAX_BYTES,
        **_panel_context(game, panel),
        **context,
    )


def _panel_context(game: Game, name: str) -> dict[str, Any]:
    context: dict[str, Any] = {"game": game, "panel": name if name in PANELS else None}
    if name == "share":
        context.update(links=store().links.of_board(game.id), address=link_address())
    starters = [services().library.entries[id] for id in STARTERS]
    return context | {"starters": starters, "presets": PRESETS, "exports": EXPORTS}


def refused(refusal: Refusal) -> ResponseReturnValue:
    """Show the cause on the board's own page, with what was typed still in its form."""
    if isinstance(refusal, Busy):
        return errors.refused(refusal)
    board_id = (request.view_args or {})["board_id"]
    context = {
        "notices": [worded(refusal.message)],
        "refused": True,
        "confirm": isinstance(refusal, WouldCut),
    }
    status = 409 if context["confirm"] else errors.status_of(refusal)
    if is_htmx():
        return render_template("parts/refusal.html", **context), status
    game = store().boards.read(visitor(), board_id)
    return _page(
        game, _PANEL_OF.get(request.endpoint or "", ""), typed_text=fields.text("text"), **context
    ), status
