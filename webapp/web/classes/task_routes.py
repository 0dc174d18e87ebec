"""Mounting the forms of lessons and predictions under the address of a pupil's task."""

from flask import Blueprint, request

from ...messages import Refusal
from ...store.errors import NotFound
from ..core import fields
from ..core.assignment import assigned
from ..learn import gates, in_place, labs
from . import predicting

blueprint = Blueprint("task_routes", __name__, url_prefix="/tasks/<token:task_id>")
for _part in (labs, gates, in_place, predicting):
    blueprint.register_blueprint(_part.blueprint)


@blueprint.before_request
def keep_to_the_task() -> None:
    task = assigned().task
    is_prediction = str(request.blueprint).endswith(predicting.blueprint.name)
    if not (task.is_prediction if is_prediction else task.lesson):
        raise NotFound
    if fields.text("action") == "edit":
        raise Refusal("That cannot be done on the board of a task.")
