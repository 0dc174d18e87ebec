"""The one question that a pupil's screen keeps asking: has the teacher said anything?"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from ...lessons.task_file import to_record
from ...lessons.tasks import Task
from ...messages import Message
from ...store.access import Member, Permission
from ...store.classroom.controls import ClassControls
from ...store.syncing import WRITE_FAILURES
from ..core import fields
from ..core.access import member
from ..core.assignment import current_assignment, task_url
from ..core.notices import for_htmx, see_other
from ..core.polling import digest, poll, stop_if_unchanged
from ..core.services import store
from .joining import pupil_home_url
from .projection import Projection, projected
from .pupil_home import tasks_with_submissions

blueprint = Blueprint("poll", __name__)


class PupilScreen(NamedTuple):
    pupil: Member
    controls: ClassControls
    projection: Projection | None

    @classmethod
    def of(cls, pupil: Member) -> "PupilScreen":
        controls = store().controls.get(pupil)
        return cls(pupil, controls, projected(pupil) if controls.projected else None)

    @property
    def projection_id(self) -> str | None:
        """Tells one from the next, without saying whose it is."""
        return self.projection and digest(self.controls.projected, self.controls.projected_task)

    @property
    def version(self) -> str:
        return digest(self.controls.revision, self.projection and self.projection.exhibit.version)

    def fields(self, task: Task | None) -> dict[str, str]:
        """What the page says of itself when it asks."""
        said = {"pupil": self.pupil.pupil_id, "seen": self.version}
        return said | {"task": task.id, "edition": _edition(task)} if task else said


@blueprint.app_template_global()
def pupils_screen() -> PupilScreen:
    return PupilScreen.of(assignment.pupil if (assignment := current_assignment()) else member())


@blueprint.get("/poll", needs=Permission.STUDY, during_pause=True)
@poll
def update(class_id: str) -> ResponseReturnValue:
    pupil, task_id = member(), fields.text("task")
    if fields.text("pupil") != pupil.pupil_id:  # someone else has joined at this browser
        return _go(pupil_home_url(class_id))
    screen = PupilScreen.of(pupil)
    if screen.controls.must_go and (sent_to := screen.controls.sent_to):
        if sent_to != task_id:
            return _go(task_url(pupil, sent_to))
        with suppress(*WRITE_FAILURES):  # a full disk must not hide the teacher's other news
            store().submissions.change(pupil.pupil_id, sent_to, is_synced=False)
    is_playing = bool(screen.projection and screen.projection.exhibit.is_playing)
    stop_if_unchanged(screen.version, is_playing)

    task = next((task for task in store().tasks.listed(class_id) if task.id == task_id), None)
    if task_id and not task:
        return _go(pupil_home_url(class_id), [Message("Your teacher has removed that task.")])
    if task and fields.text("edition") != _edition(task):
        return _go(task_url(pupil, task.id))
    tasks = None if task else tasks_with_submissions()
    return render_template("classes/pupil/update.html", screen=screen, task=task, tasks=tasks)


def _edition(task: Task) -> str:
    return digest(to_record(task))


def _go(url: str, notices: Sequence[Message] = ()) -> Response:
    return for_htmx(see_other(url, notices))
