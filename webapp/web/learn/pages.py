"""The list of lessons, and the page of each lesson."""

from flask import Blueprint, abort, render_template

from ...lessons.course import LESSONS
from ...store.access import Permission
from ..core.visitor import enrolled
from . import progress

blueprint = Blueprint("pages", __name__)


@blueprint.get("", needs=Permission.PUBLIC)
def index() -> str:
    return render_template("learn/index.html", lessons=LESSONS, done=progress.done())


@blueprint.get("/<token:lesson>", needs=Permission.PUBLIC)
def show(lesson: str) -> str:
    if lesson not in LESSONS:
        abort(404)
    enrolled()  # now, or each of several quick presses would be given a cookie of its own
    return progress.page(lesson, states={})
