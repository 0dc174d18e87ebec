"""A running circuit. Its form holds the cells themselves, so it does not grow with each switch."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...formats import Pattern, read_pattern, rle
from ...life import Board, advance
from ...life.rules import CONWAY
from ...viewing.playing import Speed
from ..core import fields
from .selected_circuit import SelectedCircuit, bits

_PACE = 20  # frames a second
_SECONDS = 5  # in which a change should cross the circuit
_GUN_PERIOD = 30
_MOST_SECONDS_AHEAD = 30  # of the form's board, that a page's frames can be
_MOST_TEXT = 200_000


@dataclass(frozen=True)
class Simulation:
    selected: SelectedCircuit
    row: str  # the switches, as ``01``
    board: Board
    arrival: int  # the generation by which the last change has reached the lamps

    @classmethod
    def start(cls, selected: SelectedCircuit, row: str) -> "Simulation":
        circuit = selected.circuit
        return cls(selected, row, circuit.board(selected.values(row)), circuit.settled)

    @classmethod
    def from_form(cls, selected: SelectedCircuit, row: str) -> "Simulation":
        """Read the form's circuit, and advance it to the generation that the page showed."""
        circuit, text = selected.circuit, fields.text("board")
        pattern = read_pattern(text.encode()) if len(text) <= _MOST_TEXT else None
        if not pattern or pattern.board.rule != CONWAY:
            raise fields.wrong("board")
        board = Board(pattern.board.cells & circuit.bounds, generation=pattern.board.generation)
        arrival = fields.integer("arrival", 0, range(board.generation + 2 * circuit.settled + 1))
        simulation = cls(selected, row, board, arrival)
        return replace(simulation, board=simulation.board_at("seen"))

    @property
    def text(self) -> str:
        return rle.write(Pattern(self.board)).decode()

    @property
    def switches(self) -> dict[str, int]:
        return self.selected.values(self.row)

    @property
    def speed(self) -> Speed:
        """Choose a speed that suits the time the circuit takes to settle.

        At high speeds each frame skips whole gun periods plus three generations, so the gliders
        still appear to move slowly forwards.
        """
        wanted = self.selected.circuit.settled // (_SECONDS * _PACE)
        periods = (wanted + _GUN_PERIOD * 2 // 3) // _GUN_PERIOD
        return Speed(
            "", _PACE, periods * _GUN_PERIOD + (3 if periods else min(max(wanted, 3), 7) | 1)
        )

    def board_at(self, name: str) -> Board:
        """Return the board at the generation in the named field."""
        reach = _MOST_SECONDS_AHEAD * _PACE * (self.speed.stride or 1)
        return fields.advanced(name, self.board, self.board.generation + reach)

    def lamps(self, board: Board) -> str:
        return bits(self.selected.circuit.reads(board))

    def number(self, names: tuple[str, ...]) -> int:
        """Read these switches as a binary number."""
        return int(bits(self.switches[name] for name in names), 2)

    def set(self, values: Mapping[str, int]) -> "Simulation":
        """Flip switches to these values while the circuit runs."""
        circuit, board = self.selected.circuit, self.board
        changes = {name: value for name, value in values.items() if value != self.switches[name]}
        for name, value in changes.items():
            board = circuit.switched(board, name, value)
        arrival = board.generation + circuit.settled if changes else self.arrival
        return Simulation(self.selected, bits((self.switches | changes).values()), board, arrival)

    def settled(self) -> "Simulation":
        return replace(
            self, board=advance(self.board, max(self.arrival - self.board.generation, 0))
        )
