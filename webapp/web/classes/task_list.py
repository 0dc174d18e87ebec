"""Adding, ordering and removing a class's tasks, and copying them to a class or a file."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...lessons import task_file
from ...lessons.ready import missing_from
from ...lessons.tasks import MAX_TASKS, Task
from ...messages import Message, Refusal
from ...store.access import Member, Permission
from ..core import fields
from ..core.access import member
from ..core.assignment import task_url
from ..core.downloads import attachment
from ..core.errors import status_of
from ..core.notices import see_other
from ..core.services import store
from ..core.visitor import visitor
from .class_list import MAX_CLASS_NAME, class_url
from .deleting import ask_again, work_at_stake

blueprint = Blueprint("task_list", __name__)


def to_list(anchor: str, notices: Sequence[Message] = ()) -> Response:
    """Return to the class's page, where the anchor shows what has changed."""
    return see_other(f"{class_url(member().class_id)}#{anchor}", notices)


@blueprint.errorhandler(Refusal)
def _beside_the_list(refusal: Refusal) -> tuple[str, int]:
    return render_template("classes/tasks/refused.html", refusal=refusal), status_of(refusal)


@blueprint.post("/tasks/ready", needs=Permission.TEACH)
def add_ready(class_id: str) -> Response:
    return _add(missing_from(store().tasks.listed(class_id)))


@blueprint.post("/tasks/lesson", needs=Permission.TEACH)
def add_lesson(class_id: str) -> Response:
    return _add([Task.of_lesson(fields.text("lesson"))])


@blueprint.post("/tasks/file", needs=Permission.TEACH)
def open_file(class_id: str) -> Response:
    request.max_content_length = task_file.MAX_BYTES + (1 << 16)
    if not (upload := request.files.get("file")):
        raise Refusal("Choose a task file first.")
    return _add(task_file.read(upload.read()))


def _add(tasks: list[Task]) -> Response:
    """Add those of the tasks that the class does not have yet."""
    present = [task_file.to_record(task) for task in store().tasks.listed(member().class_id)]
    new = [task for task in tasks if task_file.to_record(task) not in present]
    ids = store().tasks.add(member(), new, fields.text("nonce"))
    left_out = Message("Tasks that the class already has were not added again.")
    notices = [] if new and new == tasks else [left_out]
    return to_list(f"task-{ids[0]}" if ids else "tasks", notices)


@blueprint.get("/tasks.json", needs=Permission.TEACH)
def save_file(class_id: str) -> Response:
    data = task_file.write(store().tasks.listed(class_id))
    return attachment(data, store().classes.get(member()).name, "json", "application/json")


@blueprint.post("/copy", needs=Permission.TEACH)
def copy(class_id: str) -> Response:
    name, nonce = fields.name(MAX_CLASS_NAME), fields.text("nonce")
    new = store().classes.create(visitor(), name, nonce)
    store().tasks.add(Member(new), store().tasks.listed(class_id), nonce)
    copied = Message("This is the new class. It has the same tasks, and a code of its own.")
    return see_other(class_url(new), [copied])


@blueprint.post("/tasks/<token:task_id>/move", needs=Permission.TEACH)
def move(class_id: str, task_id: str) -> Response:
    """Move a task to a numbered position, so that a form that is sent twice moves it only once."""
    place = fields.integer("place", within=range(1, MAX_TASKS + 1))
    store().tasks.move(member(), task_id, place - 1)
    way = fields.choice("way", ("up", "down", "task"), "task")
    return to_list(f"{way}-{task_id}")


@blueprint.get("/tasks/<token:task_id>/remove", needs=Permission.TEACH)
def ask_to_remove(class_id: str, task_id: str) -> str:
    task, at_stake = store().tasks.get(class_id, task_id), work_at_stake(task_id=task_id)
    return render_template("classes/tasks/remove.html", task=task, at_stake=at_stake)


@blueprint.post("/tasks/<token:task_id>/remove", needs=Permission.TEACH)
def remove(class_id: str, task_id: str) -> Response:
    at_stake = work_at_stake(task_id=task_id)
    if at_stake.submissions.begun and not at_stake.is_confirmed:
        return ask_again()
    store().tasks.remove(member(), task_id)
    return to_list("tasks")


@blueprint.post("/tasks/<token:task_id>/try", needs=Permission.TEACH)
def try_out(class_id: str, task_id: str) -> Response:
    """Open a task for the teacher as a pupil whose work stays out of the results."""
    task = store().tasks.get(class_id, task_id)
    pupil = store().pupils.join_as_teacher(visitor(), class_id)
    controls = store().controls.get(pupil)
    if controls.must_go and controls.sent_to:  # or it would take them away from the task they chose
        store().submissions.change(pupil.pupil_id, controls.sent_to)
    trying = Message("You are trying this task as a pupil. Your work stays out of the results.")
    return see_other(task_url(pupil, task.id), [trying])
