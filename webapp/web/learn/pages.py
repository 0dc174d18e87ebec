"""The list of lessons, and each lesson as it begins."""

from flask import Blueprint, abort, render_template

from ...analysis.fate import fate
from ...analysis.timeline import Filmstrip, filmstrip
from ...lessons.course import LESSONS
from ...lessons.labs import TRIPLETS, shape
from ...life import Board
from . import progress

blueprint = Blueprint("pages", __name__)
blueprint.add_app_template_global(fate)


@blueprint.app_template_global()
def triplet(name: str) -> Board:
    return Board(shape(TRIPLETS[name]))


@blueprint.app_template_global()
def triplet_strip(name: str) -> Filmstrip:
    """In a square of five, like the others, so that the generations line up across the page."""
    strip = filmstrip(triplet(name), 3)
    return strip._replace(box=strip.box._replace(width=5, height=5))


@blueprint.get("")
def index() -> str:
    return render_template("learn/index.html", lessons=LESSONS, done=progress.done())


@blueprint.get("/<token:lesson>")
def show(lesson: str) -> str:
    if lesson not in LESSONS:
        abort(404)
    return progress.page(lesson, states={})
