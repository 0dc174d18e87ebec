"""Run a B0 rule, which differs between even and odd generations, as one three-state rule.

Live cells are put in state 1 in even generations and in state 2 in odd ones. A cell can then
tell from any live neighbour which phase it is in, and without one it stays dead in both.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ...board import Board
from ...box import Point
from ...cells import Cells, painted
from ...rules import Rule, hensel
from ...rules.neighbourhoods import MOORE
from ...rules.programs import Program, RuleTree, transitions_of
from ..engine import Engine

_ODD = 512  # a flag above the nine bits of a 3×3 arrangement


@dataclass(frozen=True)
class _BothPhases(Rule):
    tables: tuple[bytes, bytes]

    states = 3
    neighbourhood = MOORE
    notation = ""

    def _program(self, is_odd: bool) -> Program:
        return RuleTree.of(self.states, self._encode_neighbour, self._next_state)

    def _encode_neighbour(self, place: Point, state: int) -> int:
        return hensel.bit(place) * (state > 0) | _ODD * (state == 2)

    def _next_state(self, around: int, state: int) -> int:
        is_odd, square = divmod(around | self._encode_neighbour((0, 0), state), _ODD)
        return self.tables[is_odd][square] * (2 - is_odd)


class AlternatingEngine:
    def __init__(self, board: Board, start: Callable[[Board], Engine]) -> None:
        even, odd = (transitions_of(board.rule.program(generation)) for generation in (0, 1))
        cells = painted(board.cells, 1 + board.generation % 2)
        self._engine = start(Board(cells, _BothPhases((even, odd)), board.edges))

    def run(self, generations: int) -> int:
        return self._engine.run(generations)

    def cells(self) -> Cells:
        return painted(self._engine.cells(), 1)

    @property
    def nbytes(self) -> int:
        return self._engine.nbytes
