"""The classroom: the teacher's pages under /classes, and the pupils' under /class."""

from flask import Blueprint

from ...store.errors import NotFound
from . import (
    class_list,
    joining,
    poll,
    projection,
    pupil_home,
    pupil_work,
    results,
    roster,
    summary,
    task_form,
    task_list,
    task_routes,
    wall,
    worksheets,
)

_teacher = Blueprint("teacher", __name__, url_prefix="/classes/<token:class_id>")
for _part in (
    roster,
    worksheets,
    task_list,
    task_form,
    results,
    wall,
    pupil_work,
    projection,
    summary,
):
    _teacher.register_blueprint(_part.blueprint)

_pupil = Blueprint("pupil", __name__, url_prefix="/class/<token:class_id>")
_pupil.register_error_handler(NotFound, pupil_home.gone)
for _part in (pupil_home, poll, task_routes):
    _pupil.register_blueprint(_part.blueprint)

blueprint = Blueprint("classes", __name__)
for _child in (class_list.blueprint, joining.blueprint, _teacher, _pupil):
    blueprint.register_blueprint(_child)
