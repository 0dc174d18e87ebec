"""The work that the teacher projects, on the projector and on every pupil's screen."""

from typing import NamedTuple

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from ...lessons.tasks import Task
from ...store.access import Member, Permission
from ..core import fields
from ..core.access import member
from ..core.notices import see_other
from ..core.polling import poll, stop_if_unchanged
from ..core.services import store
from ..core.thumbnails import Still
from .thumbnails import WorkThumbnail, exhibits
from .wall import wall_reply

blueprint = Blueprint("projection", __name__, url_prefix="/projection")

_DOTS = 128  # a whole class is sent them


class Projection(NamedTuple):
    """For classes/projection.html."""

    exhibit: WorkThumbnail
    task: Task

    def still(self) -> Still | None:
        return self.exhibit.still(self.task, _DOTS)


def projected(asker: Member) -> Projection | None:
    controls = store().controls.get(asker)
    if not (controls.projected and controls.projected_task):
        return None
    submission = store().submissions.get(controls.projected, controls.projected_task)
    if not submission.revision:  # it went with its task
        return None
    return Projection(
        exhibits(asker, [submission])[0], store().tasks.get(asker.class_id, submission.task_id)
    )


@blueprint.post("", needs=Permission.TEACH)
def start(class_id: str) -> ResponseReturnValue:
    pupil = store().pupils.get(Member(class_id, fields.token("pupil")))
    task = store().tasks.get(class_id, fields.token("task"))
    store().controls.project(member(), pupil.id, task.id)
    return see_other(url_for(".show", class_id=class_id))


@blueprint.get("", needs=Permission.TEACH)
def show(class_id: str) -> str:
    shown = projected(member())
    return render_template("classes/wall/projector.html", class_id=class_id, projection=shown)


@blueprint.get("/poll", needs=Permission.TEACH)
@poll
def update(class_id: str) -> ResponseReturnValue:
    shown = projected(member())
    is_playing = bool(shown and shown.exhibit.is_playing)
    stop_if_unchanged(shown.exhibit.version if shown else "none", is_playing)
    return render_template(
        "classes/wall/projector-screen.html", class_id=class_id, projection=shown
    )


@blueprint.post("/stop", needs=Permission.TEACH)
def stop(class_id: str) -> ResponseReturnValue:
    store().controls.project(member(), None, None)
    return wall_reply()
