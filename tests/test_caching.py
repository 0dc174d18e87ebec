"""Caches let go of their values without being asked."""

import threading
import weakref

import numpy as np
import pytest

from webapp import caching
from webapp.caching import Cache, memoized


def test_an_expired_value_is_freed_although_the_cache_is_never_used_again():
    cache, value, freed = Cache(100, 0.2, len), np.zeros(1), threading.Event()
    weakref.finalize(value, freed.set)
    cache.put("key", value)
    del value
    assert freed.wait(60)


@pytest.mark.parametrize("threshold", ["_IDLE_SECONDS", "_LARGE_BYTES"])
def test_memoized_results_are_freed_when_the_process_is_idle_or_large(monkeypatch, threshold):
    monkeypatch.setattr(caching, "_LARGE_BYTES", 1 << 60)
    Cache(100, 60, len).put("key", "value")
    caching._sweeper.sweep()
    zeros = memoized(4)(np.zeros)
    result = weakref.ref(zeros(3))
    caching._sweeper.sweep()
    assert zeros(3) is result()
    monkeypatch.setattr(caching, threshold, 0)
    caching._sweeper.sweep()
    assert result() is None
