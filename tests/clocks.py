"""A clock on which an analysis seems to get hardly any of the processor."""

from itertools import count
from types import SimpleNamespace


def hurry_the_clock(monkeypatch):
    """Make a minute pass between any two looks that stepping and analyses take at the clock."""
    clock = SimpleNamespace(monotonic=count(step=60).__next__)
    for module in ("life.stepping", "analysis.runner"):
        monkeypatch.setattr(f"webapp.{module}.time", clock)
