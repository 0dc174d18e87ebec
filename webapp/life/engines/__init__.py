"""The engines behind `advance`. Numba is imported only when a compiled one is started."""

from ..board import Board
from .engine import Engine
from .kernel_kinds import is_bitwise


def start(board: Board) -> Engine:
    from .bitwise.bounded import BoundedEngine
    from .multistate.alternating import AlternatingEngine
    from .multistate.grid import GridEngine
    from .plane import PlaneEngine

    cells, rule, edges = board.states, board.rule, board.edges
    if rule.alternates:
        return AlternatingEngine(board, start)
    if edges and edges.is_plain and is_bitwise(rule):
        return BoundedEngine(cells, rule, edges)
    if edges or rule.neighbourhood.reach > 1:
        return GridEngine(cells, rule, edges)
    return PlaneEngine(cells, rule)
