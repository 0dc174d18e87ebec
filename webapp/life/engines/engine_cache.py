"""Keep engines between calls of `advance`, so that a board's next step reuses its engine.

An engine knows where its pattern is active and what it has already computed, which would be slow to
rebuild. Any engine may be evicted at any time.
"""

from contextlib import suppress
from typing import NamedTuple

from ...caching import Cache, clear_when_idle
from ..board import Board
from .engine import Engine

ENGINE_BYTES = 512 << 20  # the most for one engine, as HashLife numbers its nodes in 24 bits


class CachedEngine(NamedTuple):
    engine: Engine
    board: Board  # held so that the id of its cells, which is the cache key, stays unique

    def nbytes(self) -> int:
        return self.engine.nbytes + self.board.nbytes + 4096  # 4096 for the Python objects


engines = Cache(most_bytes=512 << 20, seconds=60, size=CachedEngine.nbytes)

# The last small engine bypasses the cache, which would add a third to the time of its step.
_latest: dict[int, CachedEngine] = {}
clear_when_idle(_latest.clear)
_SMALL = 1 << 20


def keep(board: Board, engine: Engine) -> None:
    """Cache the engine that produced this board, evicting the oldest if there is no room."""
    if engine.nbytes + board.nbytes > _SMALL:
        engines.put(id(board.cells), CachedEngine(engine, board))
        return
    if _latest:
        with suppress(KeyError):  # another thread was quicker
            engines.put(*_latest.popitem())
    _latest[id(board.cells)] = CachedEngine(engine, board)


def take(board: Board) -> Engine | None:
    """Remove and return the cached engine for this board, if there is one."""
    found = _latest.pop(id(board.cells), None) or engines.take(id(board.cells))
    return found.engine if found and _context(found.board) == _context(board) else None


def _context(board: Board) -> tuple[object, ...]:
    """Return everything besides the cells that must match for an engine to be reused."""
    phase = board.rule.alternates and board.generation % 2
    return board.rule, board.edges, id(board.marks), phase
