"""Sharing a process's time and memory among requests, under any threaded server.

No one guesses what a request will cost. All work begins as light, and light work goes one
request at a time, as under the GIL that is quicker than interleaving. Work that proves heavy,
by its ticks and claims (see `budget`), moves aside and shares the other cores.
"""

import os
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import NamedTuple

from cachetools import TLRUCache

from . import budget
from .messages import Busy, OverQuota, TooLarge

_HOUR = 3600


class Budgets(NamedTuple):
    """Times are in seconds."""

    light: float = 0.03  # of the processor; also how long heavy work runs before giving way
    longest: float = 60  # of the processor, for any one request or analysis
    slice: float = 0.3  # of work that reports its progress
    plain: float = 5  # of such work, for a client that cannot ask for the rest
    reel: float = 0.03  # of the processor, to render the frames that follow a command
    wall: float = 0.008  # to redraw the boards that are playing on a teacher's wall
    graph: float = 2
    foretell: float = 0.4  # for the first word of a ghost
    room_wait: float = 3
    lock: float = 20  # to wait for the database
    light_bytes: int = 32 << 20
    # Heavy requests hold threads, so these stay well below the 16 that a server should have.
    heavy_requests: int = 8
    heavy_requests_each: int = 3
    background_jobs: int = 8
    cores: int = min(max((os.cpu_count() or 1) - 1, 1), 4)  # for heavy work; one is for clicks


class _Turnstile:
    """Lets a few through at a time, in order. One that lingers no longer holds up the next."""

    def __init__(self, width: int, patience: float) -> None:
        self._door, self._gate = threading.Lock(), threading.Lock()
        self._inside: deque[threading.Lock] = deque(maxlen=width)
        self._patience = patience

    def enter(self, can_wait: bool = False) -> Callable[[], None]:
        """Returns the way to leave. Of those who can wait, one at a time queues at the door."""
        mine = threading.Lock()
        mine.acquire()
        with self._gate if can_wait else nullcontext(), self._door:
            if len(self._inside) == self._inside.maxlen:
                self._inside[0].acquire(timeout=self._patience)
            self._inside.append(mine)
        return mine.release


class Scheduler:
    def __init__(self, budgets: Budgets, seconds_an_hour: int = 0) -> None:
        self.budgets = budgets
        self.light_turnstile = _Turnstile(1, patience=0.05)
        self.heavy_turnstile = _Turnstile(budgets.cores, patience=0.2)
        # Each room is for one piece of work that needs much memory, until it ends.
        self.rooms = threading.BoundedSemaphore(budgets.cores)
        self._allowance = seconds_an_hour
        # When each visitor's use will have been earned back, at the allowance's rate.
        self._repaid_at: TLRUCache[str, float] = TLRUCache(100_000, lambda _, repaid, now: repaid)
        self._heavy: Counter[str] = Counter()
        self._jobs = threading.BoundedSemaphore(budgets.background_jobs)
        self._lock = threading.Lock()

    @contextmanager
    def work(self, visitor: str, is_request: bool = True, can_wait: bool = False) -> Iterator[None]:
        began = time.thread_time()
        try:
            with ExitStack() as held:
                leave = self.light_turnstile.enter(can_wait)
                with budget.within(_ScheduledBudget(self, visitor, is_request, held, leave)):
                    yield
        finally:
            self._charge(visitor, time.thread_time() - began)

    def in_background(self, job: Callable[[], None]) -> bool:
        """Start a job in a thread of its own, unless too many are running."""

        def run() -> None:
            try:
                job()
            finally:
                self._jobs.release()

        if is_started := self._jobs.acquire(blocking=False):
            threading.Thread(target=run, name="job", daemon=True).start()
        return is_started

    def allow(self, visitor: str) -> None:
        with self._lock:
            is_spent = self._repaid_at.get(visitor, 0) > time.monotonic() + _HOUR
        if is_spent:
            raise OverQuota(
                "You have used your computing time (%(seconds)s s an hour). "
                "Try again in a few minutes.",
                seconds=self._allowance,
            )

    @contextmanager
    def heavy_request(self, visitor: str) -> Iterator[None]:
        with self._lock:
            if (
                self._heavy.total() >= self.budgets.heavy_requests
                or self._heavy[visitor] >= self.budgets.heavy_requests_each
            ):
                raise Busy
            self._heavy[visitor] += 1
        try:
            yield
        finally:
            with self._lock:
                self._heavy -= Counter([visitor])

    def _charge(self, visitor: str, seconds: float) -> None:
        if self._allowance and visitor:
            with self._lock:
                repaid_at = self._repaid_at.get(visitor, time.monotonic())
                self._repaid_at[visitor] = repaid_at + seconds * _HOUR / self._allowance


class _ScheduledBudget(budget.Budget):
    """One request or job. What it holds is given back when `held` closes."""

    def __init__(
        self,
        scheduler: Scheduler,
        visitor: str,
        is_request: bool,
        held: ExitStack,
        leave: Callable[[], None],
    ):
        self._scheduler, self._budgets = scheduler, scheduler.budgets
        self._visitor, self._is_request, self._held = visitor, is_request, held
        self._is_heavy = self._has_room = False
        self._leave = leave
        held.callback(lambda: self._leave())
        self._began = time.thread_time()
        self._due = time.monotonic() + self._budgets.light

    def tick(self) -> None:
        if time.monotonic() < self._due:  # the wall's clock is the cheaper to read
            return
        used = time.thread_time() - self._began
        if used > self._budgets.longest:
            raise TooLarge(
                "That would take the server more than %(seconds)s s.",
                seconds=int(self._budgets.longest),
            )
        if used >= self._budgets.light:
            with self._aside():
                pass

    def claim(self, nbytes: int) -> None:
        if nbytes > self._budgets.light_bytes and not self._has_room:
            with self._aside():
                if not self._scheduler.rooms.acquire(timeout=self._budgets.room_wait):
                    raise Busy
                self._held.callback(self._scheduler.rooms.release)
                self._has_room = True

    def give_way(self) -> None:
        self._leave()
        self._leave = lambda: None

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """Give way, and go on as heavy work."""
        if not self._is_heavy:
            self._scheduler.allow(self._visitor)
            if self._is_request:
                self._held.enter_context(self._scheduler.heavy_request(self._visitor))
            self._is_heavy = True
        self._leave()
        try:
            yield
        finally:
            self._leave = self._scheduler.heavy_turnstile.enter()
            self._due = time.monotonic() + self._budgets.light
