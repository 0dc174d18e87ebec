"""Analyses that outlast a request.

The process that starts one runs it in a thread, for as long as the page keeps asking how it
is going. Progress and the answer pass through the database, so any process can be asked.
"""

import math
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import copy_current_request_context, current_app, render_template

from ... import budget
from ...analysis.runner import Runner, Steps
from ...messages import Busy, Message, Refusal
from ...store.jobs import Job
from .access import access
from .language import translate
from .services import budgets, services, store
from .visitor import visitor


class _Unwanted(Exception):
    """The job was stopped or replaced, or its page has gone."""


class _Reporting(budget.Budget):
    """Reports at the work's ticks, so that a job is not taken for dead during one long step."""

    def __init__(self, report: Callable[[], bool]) -> None:
        self._outer, self._report = budget.current(), report
        self._due = time.monotonic()

    def tick(self) -> None:
        self._outer.tick()
        if time.monotonic() >= self._due:
            if not self._report():
                raise _Unwanted
            self._due = time.monotonic() + budgets().slice

    def claim(self, nbytes: int) -> None:
        self._outer.claim(nbytes)


def start(analysis: Callable[[], Steps[Any]], answer: Callable[[Any], str]) -> str:
    """Returns the job's token. If the process is full, whoever asks next will start it again."""
    token, board_id, scheduler = secrets.token_hex(8), access().for_change(), services().scheduler

    def report(progress: int, words: str | None = None) -> bool:
        return store().jobs.report(board_id, token, Job(progress, words))

    def fail(cause: Message) -> None:
        report(0, render_template("explore/refused.html", cause=translate(cause)))

    def work() -> None:
        runner = Runner(analysis())
        with budget.within(_Reporting(lambda: report(runner.progress))):
            words = answer(runner.run(math.inf))
        report(runner.progress, words)

    @copy_current_request_context
    def job() -> None:
        try:
            with suppress(Busy, _Unwanted), scheduler.work(visitor(), is_request=False):
                work()
        except Refusal as refusal:
            fail(refusal.message)
        except Exception:  # without an answer, the page's next question would start it again
            current_app.logger.exception("An analysis of board %s failed", board_id)
            fail(Message("Something went wrong on the server. Your board is as it was."))

    store().jobs.start(board_id, token)
    scheduler.in_background(job)
    return token
