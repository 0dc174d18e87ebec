"""Challenges, marked by running the visitor's pattern."""

from collections.abc import Callable

from ..analysis.identify import identify
from ..analysis.identity import Identity
from ..analysis.slices import finish
from ..life import Board

_PATIENCE = 6000  # generations

CHALLENGES: dict[str, Callable[[Board, Identity], bool]] = {
    "make-still-life": lambda board, found: found.kind == "still life" and board.population == 6,
    "make-oscillator": lambda board, found: found.kind == "oscillator",
    "make-spaceship": lambda board, found: found.kind == "spaceship",
    "make-methuselah": lambda board, found: board.population == 5 and (found.lifespan or 0) > 100,
}


def mark(challenge: str, board: Board) -> tuple[bool, Identity]:
    """Whether the cells, taken as generation 0, meet the challenge; and what they are."""
    start = Board(board.cells)
    found = finish(identify(start, _PATIENCE))
    return CHALLENGES[challenge](start, found), found
