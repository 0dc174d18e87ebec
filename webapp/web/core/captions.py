"""Carrying an opened pattern's caption over the redirect to its new board."""

from urllib.parse import parse_qsl, urlencode

from flask import after_this_request, request
from werkzeug import Response

from ...viewing.opening_view import OpeningView

_COOKIE = "lifeboard_caption"
_MAX_BYTES = 900  # escaping trebles them, and a cookie holds 4,093


def carry(staging: OpeningView, response: Response, url: str) -> None:
    """Only the page at that address gets it, and only once."""
    caption = staging.caption.encode()[:_MAX_BYTES].decode(errors="ignore")
    said = {"caption": caption, "plays": staging.plays, "invites": staging.invites}
    if text := urlencode({name: value for name, value in said.items() if value}):
        response.set_cookie(_COOKIE, text, max_age=60, path=url, samesite="Lax", httponly=True)


def carried() -> OpeningView | None:
    if not (said := dict(parse_qsl(request.cookies.get(_COOKIE, "")))):
        return None

    @after_this_request
    def expire(response: Response) -> Response:
        response.delete_cookie(_COOKIE, path=request.script_root + request.path)
        return response

    caption = said.get("caption", "")
    return OpeningView(plays="plays" in said, caption=caption, invites="invites" in said)
