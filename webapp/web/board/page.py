"""Render the board's page and its side panels."""

from functools import partial
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...exports import EXPORTS
from ...formats.decoding import MAX_BYTES
from ...library import STARTERS, rule_tour
from ...life.rules.named import PRESETS
from ...life.rules.switches import switches
from ...messages import Refusal
from ...store.access import Permission
from ...store.game import Game
from ...viewing.legend import legend
from ...viewing.playing import SPEEDS
from ..core import errors, fields
from ..core.access import access
from ..core.addresses import link_address
from ..core.assignment import current_assignment, task_context
from ..core.class_screen import task_page_context
from ..core.client_state import SCREEN_COOKIE
from ..core.language import translate
from ..core.library import library_entry, library_pattern
from ..core.library_opening import FIRST_PATTERN, caption_after_reload
from ..core.notices import flashed_caption
from ..core.rule_names import rule_name, translated
from ..core.services import store
from ..core.visitor import is_htmx
from .board_reel import board_context
from .confirm_loss import WouldLose
from .edges import kind_of
from .explore import restored_result
from .gallery import gallery_page
from .replies import reads

blueprint = Blueprint("page", __name__)
blueprint.add_app_template_filter(rule_name)
blueprint.add_app_template_filter(translated, "translated_rule")
blueprint.add_app_template_global(legend, "legend_of")

PANELS = (
    "patterns",
    "board",
    "files",
    "explore",
    "share",
    "more",
    "keys",
    "rules",
    "counts",
    "gallery",
)
_PUPILS_PANELS = ("board", "explore", "more", "keys")
_PANEL_OF = {
    "board.files.open": "files",
    "board.gallery.remove": "gallery",
    "board.soups.random": "patterns",
    "board.edges.change": "board",
    "board.rules.change": "board",
    "board.rules.demonstrate": "rules",
    "board.rules.switch": "counts",
    "board.jumps.go": "board",
}


@blueprint.get("", needs=Permission.EDIT, during_pause=True)
@reads
def show(game: Game) -> ResponseReturnValue:
    if "plain" in request.args:  # JavaScript was turned off after the screen cookie was set
        response = redirect(url_for(".show", board_id=game.id))
        response.delete_cookie(SCREEN_COOKIE)
        return response
    store().boards.visit(access())
    opening = flashed_caption()
    if assignment := current_assignment():
        if not assignment.task.has_board:  # the teacher has made it a prediction
            return redirect(assignment.url)
        assignment.visit()
    elif game.changed and not opening:
        opening = caption_after_reload(game.pattern.name, game.last_edited)
    return _page(game, fields.text("panel"), opening=opening)


@blueprint.get("/panel", needs=Permission.VIEW, during_pause=True)
@reads
def panel(game: Game) -> str:
    return render_panel(game, fields.text("panel"))


def render_panel(game: Game, name: str) -> str:
    return render_template("board/panel.html", **_panel_context(game, name))


def _page(game: Game, panel: str, **context: Any) -> str:
    context |= task_context(game.last_edited) | task_page_context()
    return render_template(
        "board/page.html",
        is_welcome=not game.changed and game.board == library_pattern(FIRST_PATTERN).board,
        speeds=SPEEDS,
        max_upload=MAX_BYTES,
        **board_context(game) | _panel_context(game, panel) | context,
    )


def _panel_context(game: Game, name: str) -> dict[str, Any]:
    name = name if name in (_PUPILS_PANELS if current_assignment() else PANELS) else ""
    context: dict[str, Any] = {
        "game": game,
        "panel": name or None,
        "assignment": current_assignment(),
    }
    if name == "share":
        context.update(links=store().links.of_board(access()), address=link_address())
    if name == "patterns":
        context.update(choices=list(map(library_entry, STARTERS)))
    if name == "board":
        context.update(presets=PRESETS, edges_kind=kind_of(game.board.edges))
    if name == "files":
        context.update(exports=EXPORTS, has_gallery=store().galleries.exists(access()))
    if name == "gallery":
        context.update(page=gallery_page(), board_id=game.id)
    if name == "explore":
        context.update(restored_result=restored_result(game))
    if name == "rules":
        context.update(groups=rule_tour.groups())
    if name == "counts":
        context.update(switches=switches(game.board.rule))
    return context


def refused(refusal: Refusal) -> ResponseReturnValue:
    """Show a refusal on the board's own page, with what was typed still in its form."""
    context: dict[str, Any] = {"notices": [translate(refusal.message)], "refused": True}
    if isinstance(refusal, WouldLose):
        context.update(notices=list(map(translate, refusal.descriptions)), confirm=refusal)
    status = errors.status_of(refusal)
    if is_htmx():
        return render_template("parts/refusal.html", **context), status
    context.update(panel=_PANEL_OF.get(request.endpoint or "", ""), typed_text=fields.text("text"))
    return store().boards.read(access(), partial(_page, **context)), status
