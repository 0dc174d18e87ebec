"""Compile the kernels in the background, so that no request has to wait for Numba.

The kernels for Life are prepared as the server starts. Each other kind is prepared when a board
first needs it, so that no time is spent on rules that are never used.
"""

import gc
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..board import Board
from ..cells import from_points
from ..edges import Edges
from ..rules import Rule, parse_rule
from . import start
from .kernel_cache import CACHE_FOLDER
from .kernel_kinds import kind_of

# A rule for each kind of kernel.
SAMPLES = {
    "counts": "B3/S23",
    "diagram": "B2-a/S12",
    "LookupTable": "/2/3",
    "CountTable": "R1,C3,S3,B3",
    "RuleTree": "LifeHistory",
    "RuleTable": "WireWorld",
}
_SEARCH = "search-"  # prefixed to a bitwise kind, it names the kernels of the soup search

_prepared: dict[str, threading.Event] = {}
_one_at_a_time = threading.Lock()


def in_background() -> None:
    """Start preparing Life's kernels, and prepare all others in the background from now on."""
    _prepare_once("counts")


def awaited(board: Board, for_search: bool = False) -> threading.Event | None:
    """Start preparing the board's kernels. Return an event to wait on, or None if ready."""
    if not _prepared:  # `in_background` was not called, so callers compile for themselves
        return None
    ready = _prepare_once((_SEARCH if for_search else "") + kind_of(board))
    return None if ready.is_set() else ready


def _prepare_once(kind: str) -> threading.Event:
    if kind not in _prepared and _prepared.setdefault(kind, new := threading.Event()) is new:
        threading.Thread(target=_prepare, args=[kind], name="warm-up", daemon=True).start()
    return _prepared[kind]


def _prepare(kind: str) -> None:
    try:
        with _one_at_a_time:
            if not (CACHE_FOLDER / kind).exists():
                # Compiling holds the GIL for seconds, so another process fills the cache.
                root = str(Path(__file__).parents[3])
                code = f"import sys; sys.path.insert(0, {root!r}); from {__name__} import exercise"
                # Without -P, Python would import modules from the current folder.
                command = [sys.executable, "-P", "-c", f"{code}; exercise({kind!r})"]
                subprocess.run(command, capture_output=True)
            exercise(kind)
            gc.freeze()  # Numba's many objects live for ever; scanning them would stall requests
    finally:
        _prepared[kind].set()


def exercise(*kinds: str) -> None:
    """Compile or load the kernels of these kinds (by default, all) by calling each once."""
    for kind in kinds or [*SAMPLES, f"{_SEARCH}counts", f"{_SEARCH}diagram"]:
        call = _search if kind.startswith(_SEARCH) else _step
        call(parse_rule(SAMPLES[kind.removeprefix(_SEARCH)]))
        with suppress(OSError):
            (CACHE_FOLDER / kind).touch()


def _step(rule: Rule) -> None:
    from .hashlife.engine import HashLifeEngine

    glider = from_points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
    steppers = (start(Board(glider, rule, edges)) for edges in [None, Edges(8, 8)])
    for engine in [*steppers, HashLifeEngine(glider, rule)]:
        engine.run(1)
        engine.cells()


def _search(rule: Rule) -> None:
    from .soups.soup_runner import run_soups

    next(run_soups(np.zeros((1, 1, 1), bool), rule, [(1, 0, 0, 1)]))
