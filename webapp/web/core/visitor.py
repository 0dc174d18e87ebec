"""Who is asking. The session cookie holds a random id and nothing else."""

import secrets
from functools import lru_cache

from flask import Flask, Response, request, session
from flask.sessions import SecureCookieSessionInterface
from itsdangerous import URLSafeTimedSerializer


class _Sessions(SecureCookieSessionInterface):
    """Checks a cookie's signature once, not at every frame."""

    def __init__(self, app: Flask) -> None:
        self._serializer = super().get_signing_serializer(app)
        assert self._serializer
        self._serializer.loads = lru_cache(maxsize=4096)(self._serializer.loads)  # type: ignore[method-assign]

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        return self._serializer


def install(app: Flask) -> None:
    app.session_interface = _Sessions(app)
    app.after_request(_renew)


def visitor() -> str:
    """The visitor's id. A newcomer's is empty, and owns nothing."""
    return str(session.get("id", ""))


def enrolled() -> str:
    """The visitor's id, made now if need be."""
    if not visitor():
        become(secrets.token_urlsafe(18))
    return visitor()


def become(id: str) -> None:
    session.permanent = True
    session["id"] = id


def forget() -> None:
    session.clear()


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def _renew(response: Response) -> Response:
    if not is_htmx() and request.endpoint != "static" and visitor():
        session.modified = True
    return response
