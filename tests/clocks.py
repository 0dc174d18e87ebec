"""A fast fake clock, which makes an analysis seem to get hardly any processor time."""

from itertools import count
from types import SimpleNamespace


def hurry_the_clock(monkeypatch):
    """Make a minute pass between any two readings of the clock by stepping and analyses."""
    clock = SimpleNamespace(monotonic=count(step=60).__next__)
    for module in ("life.stepping", "analysis.runner"):
        monkeypatch.setattr(f"webapp.{module}.time", clock)
