"""Following the in-place step one write at a time, for the programmers' lesson."""

from typing import Any, NamedTuple

from ..life import game_of_life
from ..life.in_place import ALIVE, BORN, DEAD, Matrix, live_neighbours, marked

MAX_SIDE = 25
EXAMPLES = ["[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]", "[[1,1],[1,0]]"]


class Write(NamedTuple):
    """The matrix just after one write."""

    matrix: Matrix
    x: int
    y: int
    was: int
    neighbours: int


def after_writes(matrix: Matrix, writes: int) -> Write:
    """Run `game_of_life` on a copy, and return the state just after that many cell assignments."""
    seen: list[Write] = []
    made = 0

    class Row(list[int]):
        def __setitem__(self, x: Any, value: Any) -> None:
            nonlocal made
            was = self[x]
            super().__setitem__(x, value)
            made += 1
            if made == writes:
                y = next(y for y, row in enumerate(rows) if row is self)
                seen.append(Write(list(map(list, rows)), x, y, was, live_neighbours(rows, x, y)))

    rows: Matrix = list(map(Row, matrix))
    game_of_life(rows)
    return seen[0]


def without_markers(matrix: Matrix) -> Matrix:
    """Step with the classic mistake: each cell changes at once, and misleads those after it."""
    rows = list(map(list, matrix))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            row[x] = ALIVE if marked(cell, live_neighbours(rows, x, y)) in (ALIVE, BORN) else DEAD
    return rows
