"""Watching what templates do while they render."""

import sys
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from unittest.mock import patch

from jinja2 import Template
from sqlalchemy import Engine, event

from webapp.life import advance

_RENDERING = ContextVar("the template that this thread is rendering", default=None)


@contextmanager
def on_sql(note):
    """Call `note` with each statement that any engine runs."""

    def listener(connection, cursor, statement, *_):
        note(statement)

    event.listen(Engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", listener)


@contextmanager
def work_in_templates():
    """Yield a list that collects the queries and the calls of `advance` that templates make."""
    found, render = [], Template.render

    def note(work):
        if template := _RENDERING.get():
            found.append(f"{template}: {work}")

    def watched_render(template, *arguments, **context):
        token = _RENDERING.set(template.name or "a string")
        try:
            return render(template, *arguments, **context)
        finally:
            _RENDERING.reset(token)

    def watched_advance(*arguments, **options):
        note("advance")
        return advance(*arguments, **options)

    with ExitStack() as stack:
        stack.enter_context(on_sql(note))
        stack.enter_context(patch.object(Template, "render", watched_render))
        for name, module in list(sys.modules.items()):
            if name.startswith("webapp.") and vars(module).get("advance") is advance:
                stack.enter_context(patch.object(module, "advance", watched_advance))
        yield found
