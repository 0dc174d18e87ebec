"""Answering a page that keeps asking whether something has changed (static/js/polling.js).

The page names the version that it shows. No thread waits for a change, and no process has to
remember who has seen what.
"""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask.typing import ResponseReturnValue

from . import fields
from .client_state import viewer
from .scheduling import can_wait


class _Unchanged(Exception):
    """The page already shows the current version."""


def poll(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """Let a view call `stop_if_unchanged`, and serve clicks before requests that name a version."""

    @wraps(view)
    def route(**arguments: Any) -> ResponseReturnValue:
        try:
            return view(**arguments)
        except _Unchanged:
            return "", 204

    return can_wait(route, when=_seen_version)


def stop_if_unchanged(version: str | int, is_playing: bool = False) -> None:
    """Answer 204 if the page has this version, unless it shows a board that is playing."""
    if str(version) == _seen_version() and not is_playing:
        raise _Unchanged


def digest(*facts: object) -> str:
    """Make a short version string from these facts, which is the same in every process."""
    return hashlib.blake2s(repr(facts).encode(), digest_size=6).hexdigest()


def _seen_version() -> str:
    """A board's page sends its version in a header, and other pages in a field."""
    return viewer().version or fields.text("seen")
