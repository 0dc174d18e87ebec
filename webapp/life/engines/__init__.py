"""The engines behind `advance`. Numba is imported only when a compiled one is started."""

from ..board import Board
from .engine import Engine


def start(board: Board) -> Engine:
    from .bounded import BoundedEngine
    from .plane import PlaneEngine

    if board.edges:
        return BoundedEngine(board.cells, board.rule, board.edges)
    return PlaneEngine(board.cells, board.rule)
