"""Sharing a process's time and memory among requests, under any threaded server.

No one guesses what a request will cost. All work begins as light, and light work goes one
request at a time, as under the GIL that is quicker than interleaving. Work that proves heavy,
by its ticks and claims (see `budget`), moves aside and shares the other cores. A few heavy requests
run at a time, and the others wait in a queue, keeping what they have computed so far.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import TLRUCache, TTLCache

from . import budget
from .analysis.census import LONGEST_PERIOD
from .analysis.identify import MAX_GENERATIONS
from .messages import Busy, OverQuota

_HOUR = 3600
_SMALL_BYTES = 1 << 20
_THREADS_FOR_CLICKS = 40


class Budgets(NamedTuple):
    """Times are in seconds."""

    light: float = 0.03  # of the processor; also how long heavy work runs before giving way
    longest: float = 60  # of the processor, for any one request or analysis
    slice: float = 0.3  # of work that reports its progress
    plain: float = 5  # of such work, for a client that cannot ask for the rest
    reel: float = 0.03  # of the processor, to render the frames that follow a command
    wall: float = 0.008  # to redraw the boards that are playing on a teacher's wall
    graph: float = 2
    heartbeat: float = 0.3  # between the reports of a job's worker
    preview: float = 0.4  # of counted effort, for the first answer of a placement preview
    queue_wait: float = 240  # for a heavy request's turn
    room_wait: float = 3  # for an analysis that needs much memory; it must soon report again
    lock: float = 20  # to wait for the database
    light_bytes: int = 32 << 20
    heavy_requests: int = 8  # that run by turns
    heavy_requests_each: int = 3  # of one visitor, running or waiting
    heavy_bytes: int = 384 << 20  # claimed by them all, counting up to `light_bytes` each
    background_jobs: int = 8
    child_bytes: int = 1024 << 20  # for a job's child process, which takes a heavy core's memory
    identify_generations: int = MAX_GENERATIONS
    census_period: int = LONGEST_PERIOD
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


@dataclass(eq=False)
class _Work:
    visitor: str
    path: str
    nbytes: int = 0  # its largest claim so far, up to `Budgets.light_bytes`


class _HeavyRequests:
    """The heavy requests that are running or waiting. Each holds a thread and some memory."""

    def __init__(self, budgets: Budgets, threads: int) -> None:
        self._budgets = budgets
        self._most = max(threads - min(threads // 2, _THREADS_FOR_CLICKS), 1)
        self._admitted: set[_Work] = set()
        self._refused: TTLCache[tuple[str, str], _Work] = TTLCache(10_000, ttl=10)
        self._lock = threading.Lock()

    @contextmanager
    def admit(self, work: _Work) -> Iterator[None]:
        with self._lock:
            if not self._has_place_for(work):
                self._refused[work.visitor, work.path] = work
                raise Busy
            self._admitted.add(work)
        try:
            yield
        finally:
            with self._lock:
                self._admitted.remove(work)

    def check_retry(self, work: _Work) -> None:
        """Refuse a repeated request before it starts, if it would only be refused again."""
        with self._lock:
            refused = self._refused.get((work.visitor, work.path))
            if refused and not self._has_place_for(refused):
                raise Busy

    def _has_place_for(self, work: _Work) -> bool:
        own = sum(other.visitor == work.visitor for other in self._admitted)
        nbytes = work.nbytes + sum(other.nbytes for other in self._admitted)
        return (
            len(self._admitted) < self._most
            and own < self._budgets.heavy_requests_each
            and (work.nbytes <= _SMALL_BYTES or nbytes <= self._budgets.heavy_bytes)
        )


class Scheduler:
    def __init__(self, budgets: Budgets, seconds_an_hour: int = 0, threads: int = 16) -> None:
        self.budgets = budgets
        self.heavy_requests = _HeavyRequests(budgets, threads)
        self.turns = threading.BoundedSemaphore(budgets.heavy_requests)
        self.light_turnstile = _Turnstile(1, patience=0.05)
        self.heavy_turnstile = _Turnstile(budgets.cores, patience=0.2)
        # Each room is for one piece of work that needs much memory, until it ends.
        self.rooms = threading.BoundedSemaphore(budgets.cores)
        self._allowance = seconds_an_hour
        # When each visitor's use will have been earned back, at the allowance's rate.
        self._repaid_at: TLRUCache[str, float] = TLRUCache(100_000, lambda _, repaid, now: repaid)
        self._jobs = threading.BoundedSemaphore(budgets.background_jobs)
        self._lock = threading.Lock()

    @contextmanager
    def work(
        self, visitor: str, is_request: bool = True, can_wait: bool = False, path: str = ""
    ) -> Iterator[None]:
        began, work = time.thread_time(), _Work(visitor, path)
        if path:
            self.heavy_requests.check_retry(work)
        try:
            with ExitStack() as held:
                leave = self.light_turnstile.enter(can_wait)
                with budget.within(_ScheduledBudget(self, work, is_request, held, leave)):
                    yield
        finally:
            self.charge(visitor, time.thread_time() - began)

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

    def charge(self, visitor: str, seconds: float) -> None:
        if self._allowance and visitor:
            with self._lock:
                repaid_at = self._repaid_at.get(visitor, time.monotonic())
                self._repaid_at[visitor] = repaid_at + seconds * _HOUR / self._allowance


class _ScheduledBudget(budget.Budget):
    """One request or job. What it holds is given back when `held` closes."""

    def __init__(
        self,
        scheduler: Scheduler,
        work: _Work,
        is_request: bool,
        held: ExitStack,
        leave: Callable[[], None],
    ):
        self._scheduler, self._budgets = scheduler, scheduler.budgets
        self._work, self._is_request, self._held = work, is_request, held
        self._is_heavy = self._has_turn = self._has_room = False
        self._leave: Callable[[], None] | None = leave
        held.callback(self.give_way)
        held.callback(self._end_turn)
        self._began = time.thread_time()
        self._due = time.monotonic() + self._budgets.light

    def tick(self) -> None:
        if not (self._leave or self._is_heavy):  # it has given way, and is computing again
            self._leave = self._scheduler.light_turnstile.enter()
        if time.monotonic() < self._due:  # the wall's clock is the cheaper to read
            return
        used = time.thread_time() - self._began
        if used > self._budgets.longest:
            raise budget.out_of_time(self._budgets.longest)
        if used >= self._budgets.light:
            with self._aside():
                if self._is_request and not (self._has_turn or self._has_room):
                    _acquire(self._scheduler.turns, self._budgets.queue_wait)
                    self._has_turn = True

    def claim(self, nbytes: int) -> None:
        self._work.nbytes = max(self._work.nbytes, min(nbytes, self._budgets.light_bytes))
        if nbytes > self._budgets.light_bytes and not self._has_room:
            with self._aside():
                self._end_turn()  # so that requests that need little memory can pass this one
                seconds = self._budgets.queue_wait if self._is_request else self._budgets.room_wait
                _acquire(self._scheduler.rooms, seconds)
                self._held.callback(self._scheduler.rooms.release)
                self._has_room = True

    def give_way(self) -> None:
        if self._leave:
            self._leave()
            self._leave = None

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self._scheduler.turns.release()

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """Give way, and go on as heavy work."""
        if not self._is_heavy:
            self._scheduler.allow(self._work.visitor)
            if self._is_request:
                self._held.enter_context(self._scheduler.heavy_requests.admit(self._work))
            self._is_heavy = True
        self.give_way()
        yield
        self._leave = self._scheduler.heavy_turnstile.enter()
        self._due = time.monotonic() + self._budgets.light


def _acquire(semaphore: threading.Semaphore, seconds: float) -> None:
    if not semaphore.acquire(timeout=seconds):
        raise Busy
