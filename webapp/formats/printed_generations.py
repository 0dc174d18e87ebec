"""Recognise a program's printout of several generations, with only blank lines between.

A blank line could also be an empty row, so the test is whether each board evolves into the next.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ..life import Board
from ..life.cells import from_grid
from ..messages import Refusal
from .pattern import Pattern
from .reading import SEVERAL
from .row_detection import MIN_ROWS

_GAP = re.compile(r"\n(?: *\n)++|\n?\Z")
_LONGEST = 50_000  # the most characters that the first two boards may take


def first_generation(text: str, read: Callable[[str], Pattern]) -> Pattern | None:
    """Return the text's first board, if the board below it is its next generation."""
    gaps = list(_GAP.finditer(text[:_LONGEST]))[:3]
    for gap, next_gap in pairwise(gaps):
        below = text[gap.end() : next_gap.start()]
        if below.count("\n") + 1 >= MIN_ROWS:
            with suppress(Refusal):
                first = read(text[: gap.start()] + "\n")
                if _follows(read(below + "\n").board, first.board):
                    return replace(first, notes=(*first.notes, SEVERAL))
    return None


def _follows(later: Board, board: Board) -> bool:
    """Return whether `board` evolves into `later`. Two copies of a still life do not count."""
    if not (later.cells.bounds and board.cells.bounds) or later.cells == board.cells:
        return False
    box = later.cells.bounds | board.cells.bounds
    if box.area > _LONGEST:
        return False
    return from_grid(board.next_grid(box), box.x, box.y) == later.cells
