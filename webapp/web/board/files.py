"""Patterns in and out."""

import re
from dataclasses import replace
from io import BytesIO
from pathlib import PurePath

from flask import Blueprint, abort, g, request, send_file
from werkzeug import Response

from ...formats import Pattern
from ...formats.decoding import MAX_BYTES
from ...formats.exports import EXPORTS
from ...formats.writing import one_line
from ...life.messages import Message
from ...store.game import Game
from ..core import effort, fields
from ..core.library import library_pattern
from .replies import Reply, changes, fit, reads

blueprint = Blueprint("files", __name__)


@blueprint.post("/open", endpoint="open")
@changes
def open_pattern(game: Game) -> Reply:
    pattern = uploaded()
    with effort.handling(pattern.board):
        game.open(pattern)
    fit(game)
    opened = Message("Opened. Population: %(population)s.", population=pattern.board.population)
    return Reply(list(pattern.notes), announcement=opened, is_replaced=True)


def uploaded() -> Pattern:
    """The pattern in the request: a library's ``pattern``, a ``file`` or ``text``."""
    if "pattern" not in g:  # a file can be read only once, but a change may be run again
        request.max_content_length = request.max_form_memory_size = MAX_BYTES + 4096
        g.pattern = library_pattern(fields.text("pattern")) if fields.text("pattern") else _read()
    pattern: Pattern = g.pattern
    return pattern


def _read() -> Pattern:
    file = request.files.get("file")
    pattern = effort.read(file.read() if file else fields.text("text").encode())
    if file and not pattern.name:
        stem = PurePath(file.filename or "").name.removesuffix(".gz").rsplit(".", 1)[0]
        return replace(pattern, name=one_line(stem)[:100])
    return pattern


@blueprint.get("/export.<format>")
@reads
def export(game: Game, format: str) -> Response:
    chosen = EXPORTS.get(format) or abort(404)
    pattern = game.named_pattern
    with effort.computing(format == "gif" or effort.is_wide(game.board)):
        data = chosen.write(pattern)
    stem = "-".join(re.findall(r"\w+", pattern.name))[:60] or "lifeboard"
    return send_file(
        BytesIO(data),
        chosen.media_type,
        as_attachment=True,
        download_name=f"{stem}.{chosen.suffix}",
    )
