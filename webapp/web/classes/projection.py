"""The work that the teacher projects, on the projector and on every pupil's screen."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from ...store.access import Member, Permission
from ..core import fields
from ..core.access import member
from ..core.class_screen import ClassScreen
from ..core.notices import see_other
from ..core.polling import poll, stop_if_unchanged
from ..core.services import store
from .wall import wall_reply

blueprint = Blueprint("projection", __name__, url_prefix="/projection")


@blueprint.post("", needs=Permission.TEACH)
def start(class_id: str) -> ResponseReturnValue:
    pupil = store().pupils.get(Member(class_id, fields.token("pupil")))
    task = store().tasks.get(class_id, fields.token("task"))
    store().controls.project(member(), pupil.id, task.id)
    return see_other(url_for(".show", class_id=class_id))


@blueprint.get("", needs=Permission.TEACH)
def show(class_id: str) -> str:
    return _render("classes/wall/projector.html", ClassScreen(member()))


@blueprint.get("/poll", needs=Permission.TEACH)
@poll
def update(class_id: str) -> str:
    screen = ClassScreen(member())
    stop_if_unchanged(screen.version, screen.is_playing)
    return _render("classes/wall/projector-screen.html", screen)


@blueprint.post("/stop", needs=Permission.TEACH)
def stop(class_id: str) -> ResponseReturnValue:
    store().controls.project(member(), None, None)
    return wall_reply()


def _render(template: str, screen: ClassScreen) -> str:
    projection = screen.draw_projection()
    return render_template(
        template, class_id=member().class_id, screen=screen, projection=projection
    )
