"""Every request runs as the scheduler's work, and is charged to its visitor."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from flask import Flask, current_app, g, request

from .services import services
from .visitor import visitor

ViewFunction = TypeVar("ViewFunction", bound=Callable[..., Any])


def install(app: Flask) -> None:
    app.before_request(_begin)
    app.teardown_request(_end)


def can_wait(view: ViewFunction, when: Callable[[], object] = lambda: True) -> ViewFunction:
    """Lower a view's priority, always or `when` told: clicks and frames then go before it."""
    vars(view)["can_wait"] = when  # `functools.wraps` passes it on to outer decorators
    return view


def seconds_left(of: float) -> float:
    """Return how much of a time limit is left, counting from the start of the request."""
    return float(g.began + of - time.monotonic())


def _begin() -> None:
    g.began, g.work = time.monotonic(), ExitStack()
    view = current_app.view_functions.get(request.endpoint or "")
    is_patient = bool(getattr(view, "can_wait", lambda: False)())
    work = services().scheduler.work(visitor(), can_wait=is_patient, path=request.path)
    g.work.enter_context(work)


def _end(_: BaseException | None) -> None:
    if "work" in g:
        g.pop("work").close()
