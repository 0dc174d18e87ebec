"""Memory budgets, and the engines that wait for their board's next step.

An engine knows where its pattern is busy and what it has already worked out, so the one
that produced some cells is kept to take them further. Any may be evicted at any time.
"""

import threading
from operator import itemgetter

from ..board import Board
from ..cells import Cells
from .engine import Engine

ENGINE_BYTES = 512 << 20  # at most 640 MB: HashLife numbers its nodes in 24 bits
WAITING_BYTES = 512 << 20
_MOST_WAITING = 128

_lock = threading.Lock()
# Keys hold the cells' identity, which stays unique while the value holds the cells.
_waiting: dict[tuple[object, ...], tuple[Cells, Engine, int]] = {}


def _key(board: Board) -> tuple[object, ...]:
    return id(board.cells), board.rule, board.edges


def keep(board: Board, engine: Engine) -> None:
    """Let the engine wait at this board, evicting those that have waited longest."""
    with _lock:
        _waiting[_key(board)] = board.cells, engine, engine.nbytes + board.cells.nbytes
        while len(_waiting) > 1 and (len(_waiting) > _MOST_WAITING or held() > WAITING_BYTES):
            del _waiting[next(iter(_waiting))]


def take(board: Board) -> Engine | None:
    """The engine that waits at this board, now the caller's alone."""
    with _lock:
        found = _waiting.pop(_key(board), None)
    return found[1] if found else None


def held() -> int:
    return sum(map(itemgetter(2), _waiting.values()))
