"""Build a pattern of glider guns that computes formulas, and set its inputs and read its lamps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ..life import Board, advance
from ..life.box import Box, Point, enclosing
from ..life.cells import EMPTY, Cells, from_points
from .formula import Formula, Gate, nodes, variables
from .gates import assemble
from .layout import Assembly, Lane
from .pieces import ORIGIN, PERIOD, Piece

# These positions are relative to the start of a stream.
_LABEL = (-11, 0)
_PROBE = Box(8, 8, 9, 9)  # longer than the gap between two gliders
_END = 20  # steps to an output's eater

_GLIDER = Box(-1, -1, 3, 3)
_APART = 12  # columns between two machines

Row = tuple[bool, ...]
Segment = tuple[Point, Point]


class Part(NamedTuple):
    """Where a node of a formula is on the board."""

    node: Formula
    label: Point  # the middle of an empty place beside its switch, or its last crossing
    stream: tuple[Segment, ...]  # the lane that holds gliders when the node is true

    @property
    def start(self) -> Point:
        """Where the node's stream begins: at an input's switch, or at a gate's last crossing."""
        return self.stream[0][0]


@dataclass(frozen=True, eq=False)
class Circuit:
    """A pattern with a switch for each variable and a lamp for each formula."""

    variables: tuple[str, ...]
    settled: int  # generations from the start, or from a switch, until every lamp is right
    lamps: tuple[Box, ...]  # each holds a live cell exactly when its formula is true
    parts: tuple[Part, ...]  # formula by formula, in the order of `nodes`
    pieces: tuple[Piece, ...]

    @cached_property
    def bounds(self) -> Box:
        """The box outside which no cell ever lives."""
        return enclosing(piece.box for piece in self.pieces)

    def board(self, values: Mapping[str, int]) -> Board:
        """Return the circuit at generation 0. A variable that has no value is false."""
        off = (piece for piece in self.pieces if piece.switch and not values.get(piece.switch))
        return Board(self._fixed | _cells(off))

    def switched(self, board: Board, name: str, value: int) -> Board:
        """Set a variable on a running circuit, and return the board less than a period later.

        A switch is an eater, and a stream has no gap that would hold one. So each switch waits
        until a glider is due just where it stands, and then takes that glider's place, or leaves it
        empty.
        """
        start = board.generation
        switches = [piece for piece in self.pieces if piece.switch == name]
        waits = sorted(((switch.port.phase - start) % PERIOD, switch) for switch in switches)
        for wait, switch in waits:
            board = advance(board, start + wait - board.generation)
            eater = _cells([switch])
            if not value:
                board = board.with_cells((board.cells - switch.port.box(_GLIDER)) | eater)
            elif not eater - board.cells:
                board = board.with_cells(board.cells - eater)
        return board

    def reads(self, board: Board) -> Row:
        """Return whether each lamp is lit on this board."""
        return self._reads(board, 0)

    def table(self) -> dict[Row, Row]:
        """Run every setting of `variables`, from all false to all true, and read the lamps."""
        rows = list(product((False, True), repeat=len(self.variables)))
        # The copies stand a power of two apart, so that HashLife runs what they share only once.
        pitch = 1 << (self.bounds.width + _APART).bit_length()
        cells = EMPTY
        for n, row in enumerate(rows):
            values = dict(zip(self.variables, row, strict=True))
            cells |= self.board(values).cells.moved(n * pitch, 0)
        board = advance(Board(cells), self.settled)
        return {row: self._reads(board, n * pitch) for n, row in enumerate(rows)}

    def _reads(self, board: Board, dx: int) -> Row:
        return tuple(bool(board.cells.bitmap(lamp.moved(dx, 0)).any()) for lamp in self.lamps)

    @cached_property
    def _fixed(self) -> Cells:
        return _cells(piece for piece in self.pieces if not piece.switch)


def build(formulas: Iterable[Formula]) -> Circuit:
    """Build a circuit with a machine for each formula, from left to right, and lamps in a row."""
    formulas = tuple(formulas)
    whole, left = Assembly(), 0
    lamps: list[Box] = []
    parts: list[Part] = []
    for formula in formulas:
        machine = assemble(formula).led_to(ORIGIN, _END) | Assembly((Piece("eater", ORIGIN),))
        end = ORIGIN._replace(heading=_heading(machine, formula))
        box = end.box(enclosing(piece.box for piece in machine.pieces))
        end = end._replace(x=left - box.x)
        machine = machine.placed(end)
        whole, left = whole | machine, left + box.width + _APART
        lamps.append(end.ahead(-_END).box(_PROBE))
        parts += (_part(machine, node) for node in nodes(formula))
    return Circuit(variables(*formulas), whole.ready, tuple(lamps), tuple(parts), whole.pieces)


def _heading(machine: Assembly, formula: Formula) -> int:
    """Choose the mirror image in which the first operand fires to the right, as one reads."""
    first = next(node for node in nodes(formula) if not isinstance(node, Gate))
    return _lane(machine, first).start.heading


def _part(machine: Assembly, node: Formula) -> Part:
    start, steps, _ = _lane(machine, node)
    return Part(node, start.point(*_LABEL), ((start.point(), start.point(steps, steps)),))


def _lane(machine: Assembly, node: Formula) -> Lane:
    return next(lane for lane in machine.lanes if lane.node is node)


def _cells(pieces: Iterable[Piece]) -> Cells:
    return from_points(point for piece in pieces for point in piece.points())
