"""Caches that give their memory back, for values that can be large.

`Cache` is bounded in bytes and in age, and `memoized` is emptied when the process is idle or large.
A background thread does the emptying. Constants and small values, such as a parsed header, use
the `functools` decorators instead.
"""

import gc
import os
import threading
import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast
from weakref import WeakSet

import psutil
from cachetools import TTLCache

from . import allocator

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])

_SWEEP_SECONDS = 10.0
_IDLE_SECONDS = 300.0
_LARGE_BYTES = 1 << 30


class Cache(Generic[Value]):
    """A thread-safe cache that is bounded in bytes and in age."""

    def __init__(self, most_bytes: int, seconds: float, size: Callable[[Value], int]) -> None:
        self.seconds = seconds
        # A value that exceeds the whole budget is still needed, so it evicts all the others.
        self._values: TTLCache[Hashable, Value] = TTLCache(
            most_bytes, seconds, getsizeof=lambda value: min(size(value), most_bytes)
        )
        self._lock = threading.Lock()
        _sweeper.watch(self)

    def put(self, key: Hashable, value: Value) -> None:
        with self._lock:
            self._values[key] = value
        _sweeper.note_use()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.get(key)

    def take(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.pop(key, None)

    def expire(self) -> bool:
        """Remove the values that are too old, and say whether there were any."""
        with self._lock:
            return bool(self._values.expire())


def clear_when_idle(clear: Callable[[], object]) -> None:
    """Have this function called once no cache has been added to for five minutes.

    It is also called every few seconds while the process takes more than a gigabyte.
    """
    _sweeper.clearers.append(clear)


def memoized(most: int) -> Callable[[Function], Function]:
    """Like `functools.lru_cache`, but the results are dropped when the process is idle or large."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(most)(function)
        clear_when_idle(cached.cache_clear)
        return cast(Function, cached)

    return decorate


class _Sweeper:
    """The thread that empties the caches. It starts when one of them is first added to."""

    def __init__(self) -> None:
        self.clearers: list[Callable[[], object]] = []
        self.lock = threading.RLock()
        self._caches: WeakSet[Cache[Any]] = WeakSet()
        self._has_new_cache = threading.Event()
        self._thread = threading.Thread()
        self._used_at: float | None = None

    def watch(self, cache: Cache[Any]) -> None:
        with self.lock:
            self._caches.add(cache)
        self._has_new_cache.set()

    def note_use(self) -> None:
        self._used_at = time.monotonic()
        if not self._thread.is_alive():  # also true after a fork
            with self.lock:
                if not self._thread.is_alive():
                    self._thread = threading.Thread(target=self._run, name="sweeper", daemon=True)
                    self._thread.start()

    def _run(self) -> None:
        while True:
            with self.lock:
                pause = min([_SWEEP_SECONDS, *(cache.seconds / 4 for cache in self._caches)])
            self._has_new_cache.wait(max(pause, 0.01))
            self._has_new_cache.clear()
            self.sweep()

    def sweep(self) -> None:
        with self.lock:
            has_expired = [cache.expire() for cache in self._caches]
            is_idle = self._used_at and time.monotonic() >= self._used_at + _IDLE_SECONDS
            if is_idle or psutil.Process().memory_info().rss > _LARGE_BYTES:
                for clear in self.clearers:
                    clear()
            elif not any(has_expired):
                return
            if is_idle:
                self._used_at = None
                gc.collect()
        allocator.release_free_memory()


_sweeper = _Sweeper()
if hasattr(os, "register_at_fork"):  # a fork during a sweep would inherit a locked cache
    os.register_at_fork(
        before=_sweeper.lock.acquire,
        after_in_parent=_sweeper.lock.release,
        after_in_child=_sweeper.lock.release,
    )
