"""Who is asking. The session cookie holds their random id, and that of anyone set aside."""

import hashlib
import secrets

from flask import Flask, Response, request, session

from .cookie import OwnCookie
from .guards import may_be_framed

SUCCESSOR = "successor"  # in the session: the id that the visitor gets by replacing their key


def install(app: Flask) -> None:
    app.session_interface = OwnCookie()
    app.jinja_env.globals.update(seal=seal, nonce=lambda: secrets.token_hex(8))
    app.after_request(_renew)


def visitor() -> str:
    """The visitor's id. A newcomer's is empty, and owns nothing."""
    return str(session.get("id", ""))


def enrolled() -> str:
    """The visitor's id, made now if need be."""
    if not visitor():
        become(new_id())
    return visitor()


def new_id() -> str:
    return secrets.token_urlsafe(18)


def become(id: str) -> None:
    session.pop(SUCCESSOR, None)
    session.permanent = True
    session["id"] = id


def has_come_by_key() -> bool:
    return "aside" in session


def come_by_key(id: str) -> None:
    """Whoever was here without one may have no other way back, so they wait for `forget`."""
    if id != visitor():
        earlier = session.get("aside", visitor())
        session["aside"] = "" if earlier == id else earlier
        become(id)


def forget() -> None:
    earlier = session.get("aside")
    session.clear()
    if earlier:
        become(earlier)


def seal(*facts: str, of: str = "") -> str:
    """Stands for the visitor and for what a page told them, without giving either away.

    A question's form carries it, so that an answer from an old tab is not taken for consent.
    """
    return hashlib.sha256(repr((of or visitor(), facts)).encode()).hexdigest()[:16]


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def _renew(response: Response) -> Response:
    """On pages alone: a slow download or jump may end after the browser has changed hands."""
    is_page = request.method == "GET" and response.mimetype == "text/html" and not is_htmx()
    if is_page and not may_be_framed() and visitor():
        session.modified = True
    return response
