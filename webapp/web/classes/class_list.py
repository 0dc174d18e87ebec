"""The page that lists a teacher's classes and starts a new one."""

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from ...store.access import Permission
from ..core import fields
from ..core.notices import see_other
from ..core.services import store
from ..core.visitor import enrolled

blueprint = Blueprint("class_list", __name__)

MAX_CLASS_NAME = 100


def class_url(class_id: str) -> str:
    return url_for("classes.teacher.roster.show", class_id=class_id)


@blueprint.get("/classes", needs=Permission.PUBLIC)
def index() -> str:
    return render_template("classes/index.html", classes=store().classes.taught_by(enrolled()))


@blueprint.post("/classes", needs=Permission.PUBLIC)
def start() -> Response:
    name = fields.name(MAX_CLASS_NAME)
    store().sweep()
    return see_other(class_url(store().classes.create(enrolled(), name, fields.text("nonce"))))
