"""Draw and erase cells on a board, keeping the marks of History and Super rules."""

from .board import Board
from .cells import Cells, in_state, painted
from .rules.history import FROM_START, MARKED_ALIVE, MARKED_DEAD
from .rules.super_rules import BOUNDARY_ALIVE, BOUNDARY_DEAD, TRAILING

# What marked cells become when they are drawn on or erased, under History and Super rules. All
# other cells become state 1 or state 0.
_REVIVED = {MARKED_DEAD: MARKED_ALIVE, BOUNDARY_DEAD: BOUNDARY_ALIVE} | {n + 1: n for n in TRAILING}
_KILLED = {MARKED_ALIVE: MARKED_DEAD, FROM_START: MARKED_DEAD, BOUNDARY_ALIVE: BOUNDARY_DEAD}


def with_state(board: Board, stroke: Cells, state: int) -> Board:
    states = board.states
    return board.with_cells(states | painted(stroke, state) if state else states - stroke)


def with_life(board: Board, stroke: Cells, alive: bool) -> Board:
    """Return the board with the stroke's cells alive or dead. Marked cells stay marked."""
    if not board.marks:
        return with_state(board, stroke, alive)
    touched = board.states & stroke
    board = with_state(board, stroke - board.cells if alive else stroke & board.cells, alive)
    for before, after in (_REVIVED if alive else _KILLED).items():
        board = with_state(board, in_state(touched, before), after)
    return board
