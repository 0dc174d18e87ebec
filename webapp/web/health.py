"""/healthz, for load balancers."""

from flask import Blueprint, Response

from ..store.access import Permission
from .core.services import store

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz", needs=Permission.PUBLIC)
def check() -> Response:
    store().check()
    return Response("ok\n", mimetype="text/plain")
