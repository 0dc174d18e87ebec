"""Memory budgets, and the engines that wait for their board's next step.

An engine knows where its pattern is busy and what it has already worked out, so the one
that produced some cells is kept to take them further. Any may be evicted at any time.
"""

from contextlib import suppress
from typing import NamedTuple

from ...caching import Cache, clear_when_idle
from ..board import Board
from .engine import Engine

ENGINE_BYTES = 512 << 20  # no more, as HashLife numbers its nodes in 24 bits


class CachedEngine(NamedTuple):
    engine: Engine
    board: Board  # the key is its cells' identity, which stays unique while they are kept

    def nbytes(self) -> int:
        return self.engine.nbytes + self.board.nbytes + 4096  # with the objects round them


engines = Cache(most_bytes=512 << 20, seconds=60, size=CachedEngine.nbytes)

# A small engine is usually wanted again at once, and the cache would cost a third of its step.
_latest: dict[int, CachedEngine] = {}
clear_when_idle(_latest.clear)
_SMALL = 1 << 20


def keep(board: Board, engine: Engine) -> None:
    """Let the engine wait at this board, evicting those that have waited longest."""
    if engine.nbytes + board.nbytes > _SMALL:
        engines.put(id(board.cells), CachedEngine(engine, board))
        return
    if _latest:
        with suppress(KeyError):  # another thread was quicker
            engines.put(*_latest.popitem())
    _latest[id(board.cells)] = CachedEngine(engine, board)


def take(board: Board) -> Engine | None:
    """The engine that waits at this board, now the caller's alone."""
    found = _latest.pop(id(board.cells), None) or engines.take(id(board.cells))
    return found.engine if found and _context(found.board) == _context(board) else None


def _context(board: Board) -> tuple[object, ...]:
    """All that an engine depends on, besides the cells."""
    phase = board.rule.alternates and board.generation % 2
    return board.rule, board.edges, id(board.marks), phase
