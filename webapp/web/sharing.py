"""Links for other people: to a private copy of a board, or to watch it live."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ..store.game import Game
from .board.frame import Frame
from .board.page import render_panel
from .board.replies import Reply, reads, view_of
from .core import effort, fields
from .core.notices import see_other
from .core.services import store
from .core.visitor import enrolled, is_htmx, visitor
from .my_boards import board_url, open_in_editor

blueprint = Blueprint("sharing", __name__)


@blueprint.post("/boards/<token:board_id>/share")
@reads
def share(game: Game) -> ResponseReturnValue:
    is_live = fields.choice("kind", ["copy", "live"], "copy") == "live"
    with effort.handling(game.board):
        store().links.create(visitor(), game.id, None if is_live else game.named_pattern, game.view)
    return _links(game)


@blueprint.post("/boards/<token:board_id>/revoke")
@reads
def revoke(game: Game) -> ResponseReturnValue:
    store().links.revoke(game.id, fields.token("token"))
    return _links(game)


def _links(game: Game) -> ResponseReturnValue:
    if is_htmx():
        return render_panel(game, "share")
    return see_other(url_for("board.page.show", board_id=game.id, panel="share"))


@blueprint.get("/s/<token:token>")
def take_copy(token: str) -> Response:
    pattern, view = store().links.shared(token)
    if not (copy := store().boards.copy_of(enrolled(), token)):
        store().sweep()
        with effort.handling(pattern.board):
            copy = store().boards.create(visitor(), pattern, view, copied_from=token, changed=False)
    return redirect(board_url(copy))


@blueprint.get("/w/<token:token>")
def watch(token: str) -> ResponseReturnValue:
    """The page, and then its frames. Watchers ask; between their questions no thread is held."""
    watched = store().links.watched(token)
    if is_htmx() and fields.integer("revision", -1) == watched.revision:
        return "", 204
    game = store().boards.read(watched.owner, watched.board_id)
    # The same cells as the owner sees, whatever the size of the screen.
    view = view_of(game)
    view = view if view.fitted else replace(view, fitted=True)
    template = "watch/reply.html" if is_htmx() else "watch/page.html"
    return render_template(template, watched=game, frame=Frame(game.board, view), reply=Reply())


@blueprint.post("/w/<token:token>")
def copy_watched(token: str) -> Response:
    watched = store().links.watched(token)
    game = store().boards.read(watched.owner, watched.board_id)
    return open_in_editor(game.named_pattern, game.view)
