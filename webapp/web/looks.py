"""Serve the style sheet for the looks, generated from the palettes that pictures use too."""

import zlib
from functools import cache

from flask import Blueprint, Response, render_template, url_for

from ..rendering.looks import DEFAULT_LOOK, LOOKS, Look
from ..rendering.palettes import css
from ..store.access import Permission
from ..viewing.legend import kinds
from .core.client_state import viewer

blueprint = Blueprint("looks", __name__)
blueprint.add_app_template_filter(css, "css")
blueprint.add_app_template_global(kinds, "kinds_of")
blueprint.add_app_template_global(LOOKS.values, "looks")


@blueprint.app_template_global()
def chosen_look() -> Look:
    return viewer().look


@blueprint.app_template_global()
def look_in_query() -> str:
    """Return the query parameter that gives an embedded player the visitor's look."""
    return "" if chosen_look() is DEFAULT_LOOK else f"&look={chosen_look().name}"


@blueprint.app_template_global()
def looks_stylesheet() -> str:
    return url_for("looks.stylesheet", version=zlib.crc32(_rules()))


@blueprint.get("/looks/<int:version>.css", needs=Permission.PUBLIC)
def stylesheet(version: int) -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_rules(), mimetype="text/css", headers=headers)


@cache
def _rules() -> bytes:
    return render_template("board/looks.css.jinja").encode()
