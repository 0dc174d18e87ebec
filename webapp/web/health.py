"""/healthz, for load balancers and for a page that is waiting for the server to return."""

from flask import Blueprint, Response

from .core.services import store

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    store().check()
    return Response("ok\n", mimetype="text/plain")
