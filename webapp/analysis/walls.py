"""Strip the marks of History and Super rules before analysis, keeping only walls.

Walls are the only marks with a lasting effect on live cells, so they are treated like edges.
"""

from ..life import Board, advance
from ..life.cells import EMPTY, Cells, in_state, painted
from ..life.rules import Rule
from ..life.rules.history import WALL, History
from ..life.rules.super_rules import Super


def walls(board: Board) -> Cells:
    return in_state(board.states, WALL) if board.marks else EMPTY


def without_marks(board: Board) -> Board:
    """Return the board with only its live cells and walls; under the base rule if it has none."""
    if not isinstance(board.rule, History) or delays_a_birth(board):
        return board
    return _among_walls(board, board.rule)


def delays_a_birth(board: Board) -> bool:
    """Whether a wall is about to erase a Super rule's label where a cell would have been born.

    Such a board does not behave as its live cells would, so it cannot be part of a cycle.
    """
    if not (isinstance(board.rule, Super) and walls(board)):
        return False
    return advance(board).cells != advance(_among_walls(board, board.rule)).cells


def _among_walls(board: Board, rule: History) -> Board:
    found = walls(board)
    plain = History(rule.base) if found else rule.base
    return Board.of(board.cells | painted(found, WALL), plain, board.edges, board.generation)


def base_rule(rule: Rule) -> Rule:
    """Return the rule that live cells obey away from walls, such as Life for LifeHistory."""
    return rule.base if isinstance(rule, History) else rule
