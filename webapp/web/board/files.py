"""Patterns in and out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from io import BytesIO
from pathlib import PurePath

from flask import Blueprint, abort, g, request, send_file
from werkzeug import Response

from ...formats import Pattern, read_pattern
from ...formats.decoding import MAX_BYTES
from ...formats.exports import EXPORTS
from ...formats.writing import one_line
from ...life.messages import Message
from ...store.game import Game
from ..core import fields
from ..core.library import library_pattern
from ..core.services import work
from ..core.visitor import visitor
from .replies import Reply, changes, fit, reads

blueprint = Blueprint("files", __name__)

MAX_UPLOAD_BYTES = MAX_BYTES
_LIGHT_BYTES = 100_000


@blueprint.post("/open", endpoint="open")
@changes
def open_pattern(game: Game) -> Reply:
    pattern = uploaded()
    game.open(pattern)
    fit(game)
    opened = Message("Opened. Population: %(population)s.", population=pattern.board.population)
    return Reply(list(pattern.notes), announcement=opened)


def uploaded() -> Pattern:
    """The pattern in the request: a library's ``pattern``, a ``file`` or ``text``."""
    if "pattern" not in g:  # a file can be read only once, but a change may be run again
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD_BYTES + 4096
        g.pattern = library_pattern(fields.text("pattern")) if fields.text("pattern") else _read()
    pattern: Pattern = g.pattern
    return pattern


def _read() -> Pattern:
    file = request.files.get("file")
    data = file.read() if file else fields.text("text").encode()
    with heavy(len(data) > _LIGHT_BYTES or data.startswith(b"\x1f\x8b")):
        pattern = read_pattern(data)
    if file and not pattern.name:
        stem = PurePath(file.filename or "").name.removesuffix(".gz").rsplit(".", 1)[0]
        return replace(pattern, name=one_line(stem)[:100])
    return pattern


@contextmanager
def heavy(is_heavy: bool = True) -> Iterator[None]:
    with work().metered(visitor()), work().turn() if is_heavy else nullcontext():
        yield


def is_large(pattern: Pattern) -> bool:
    extent = pattern.board.extent
    return bool(extent and extent.area > 1_000_000)


@blueprint.get("/export.<format>")
@reads
def export(game: Game, format: str) -> Response:
    chosen = EXPORTS.get(format) or abort(404)
    pattern = game.named_pattern
    with heavy(format == "gif" or is_large(pattern)):
        data = chosen.write(pattern)
    stem = "-".join(re.findall(r"\w+", pattern.name))[:60] or "lifeboard"
    return send_file(
        BytesIO(data),
        chosen.media_type,
        as_attachment=True,
        download_name=f"{stem}.{chosen.suffix}",
    )
