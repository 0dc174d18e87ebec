"""Classes. A route's blueprint says whose it is, and no one else gets as far as its view."""

from functools import partial

from flask import Blueprint, g, request

from ...store.access import Role
from ...store.errors import NotFound
from ..core.services import store
from ..core.visitor import visitor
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


def _admit(role: Role) -> None:
    assert request.view_args
    g.member = store().member(visitor(), request.view_args["class_id"], role)


def _for(role: Role, prefix: str, *parts: Blueprint) -> Blueprint:
    guarded = Blueprint(role.name.lower(), __name__, url_prefix=f"{prefix}/<token:class_id>")
    guarded.before_request(partial(_admit, role))
    for part in parts:
        guarded.register_blueprint(part)
    return guarded


blueprint = Blueprint("classes", __name__)
blueprint.register_blueprint(class_list.blueprint)
blueprint.register_blueprint(joining.blueprint)
blueprint.register_blueprint(
    _for(
        Role.TEACHER,
        "/classes",
        roster.blueprint,
        worksheets.blueprint,
        task_list.blueprint,
        task_form.blueprint,
        results.blueprint,
        wall.blueprint,
        pupil_work.blueprint,
        projection.blueprint,
        summary.blueprint,
    )
)
_pupil = _for(Role.PUPIL, "/class", pupil_home.blueprint, poll.blueprint, task_routes.blueprint)
_pupil.register_error_handler(NotFound, pupil_home.gone)
blueprint.register_blueprint(_pupil)
