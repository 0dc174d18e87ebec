"""Sharing the processor: heavy work takes turns, and each visitor has an allowance of time."""

import os
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...life import Refusal
from ...store.errors import OverQuota

_HOUR = 3600
_MOST_WAITING = 6  # well below the server's threads
_MOMENT = 0.02  # seconds
_MOST_ACCOUNTS = 10_000
_MOST_SUSPENDED = 40


class Busy(Refusal):
    """Nothing was done, and the same request may be sent again shortly."""


class Work:
    def __init__(self, seconds_an_hour: int) -> None:
        self._allowance = seconds_an_hour
        # When each visitor's use will have been earned back, at the allowance's rate.
        self._repaid_at: dict[str, float] = {}
        self._suspended: dict[Hashable, Any] = {}
        self._lock = threading.Lock()
        # One core stays free for clicks. Each turn may hold an engine's worth of memory.
        self._turns = threading.BoundedSemaphore(min(max((os.cpu_count() or 1) - 1, 1), 4))
        self._in_turn: set[int] = set()  # threads, whose heavy work may include more of it
        self._waiting = threading.BoundedSemaphore(_MOST_WAITING)

    def allow(self, visitor: str) -> None:
        if self._repaid_at.get(visitor, 0) > time.monotonic() + _HOUR:
            raise OverQuota(
                "You have used your computing time (%(seconds)s s an hour). "
                "Try again in a few minutes.",
                seconds=self._allowance,
            )

    def charge(self, visitor: str, seconds: float) -> None:
        if not self._allowance:
            return
        now = time.monotonic()
        with self._lock:
            repaid_at = max(self._repaid_at.pop(visitor, now), now)
            self._repaid_at[visitor] = repaid_at + seconds * _HOUR / self._allowance
            if len(self._repaid_at) > _MOST_ACCOUNTS:
                del self._repaid_at[next(iter(self._repaid_at))]

    @contextmanager
    def turn(self, patience: float = 3) -> Iterator[None]:
        """For heavy work. Few may wait for a turn, so that clicks keep their threads."""
        if threading.get_ident() in self._in_turn:
            yield
            return
        admitted = False
        if self._waiting.acquire(blocking=False):
            admitted = self._turns.acquire(timeout=patience)
            self._waiting.release()
        if not admitted:
            raise Busy("The server is busy with other heavy work. Try again in a moment.")
        self._in_turn.add(threading.get_ident())
        try:
            yield
        finally:
            self._in_turn.remove(threading.get_ident())
            self._turns.release()

    def slice(self, visitor: str, run: Callable[[float], object], seconds: float) -> None:
        """For work that can stop and go on: `run` takes seconds, and says whether it is done.

        It gets a moment at once, which is all that most work needs, and the rest in its turn.
        """
        self.allow(visitor)
        if not run(_MOMENT):
            with suppress(Busy), self.turn(patience=2 * seconds):
                run(seconds)

    def suspend(self, key: Hashable, task: Any) -> None:
        """Keep an unfinished task until its next slice, if that comes soon enough."""
        with self._lock:
            self._suspended[key] = task
            if len(self._suspended) > _MOST_SUSPENDED:
                del self._suspended[next(iter(self._suspended))]

    def resume(self, key: Hashable) -> Any:
        with self._lock:
            return self._suspended.pop(key, None)
