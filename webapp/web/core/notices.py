"""Messages that outlive a redirect. Flask's `flash` would put them in the session cookie."""

from collections.abc import Iterable
from urllib.parse import quote, unquote

from flask import Flask, g, redirect, request
from werkzeug import Response

from ...messages import Message
from .language import translate

_COOKIE = "lifeboard_notice"
_MAX_CHARACTERS = 550  # escaped Cyrillic takes six bytes a letter, and a cookie holds 4,093


def install(app: Flask) -> None:
    app.jinja_env.globals["carried_notices"] = _take
    app.after_request(_expire)


def see_other(url: str, notices: Iterable[Message | str] = ()) -> Response:
    response = redirect(url, 303)
    if text := "\n".join(map(translate, notices)):
        response.set_cookie(_COOKIE, quote(text[:_MAX_CHARACTERS]), max_age=60, samesite="Lax")
        # For those who post with curl and do not follow.
        response.set_data(text + "\n")
        response.mimetype = "text/plain"
    return response


def _take() -> list[str]:
    g.notices_shown = _COOKIE in request.cookies
    return unquote(request.cookies.get(_COOKIE, "")).splitlines()


def _expire(response: Response) -> Response:
    if g.get("notices_shown"):
        response.delete_cookie(_COOKIE)
    return response
