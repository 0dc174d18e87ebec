"""Running a logic gate, one row of its truth table at a time."""

from typing import NamedTuple

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from ...formats import Pattern
from ...lessons.gates import GATES, SETTLED, Gate
from ...life import Board, advance
from ..core import fields
from ..core.visitor import is_htmx
from ..my_boards import open_in_editor
from . import progress

blueprint = Blueprint("gates", __name__)

_STRIDE = 7


class GateState(NamedTuple):
    gate: Gate
    row: str
    board: Board
    playing: bool = False

    @property
    def output(self) -> int | None:
        return self.gate.reads(self.board) if self.board.generation >= SETTLED else None


@blueprint.app_template_global()
def new_gate(id: str) -> GateState:
    gate = GATES[id]
    return GateState(gate, gate.rows()[0], gate.board(gate.rows()[0]))


@blueprint.post("/gate/<token:id>")
def run(id: str) -> ResponseReturnValue:
    gate = GATES.get(id) or abort(404)
    action = fields.choice("action", ["set", "play", "tick", "pause", "edit"], "set")
    row = "".join("1" if fields.text(name) else "0" for name in "ab"[: gate.inputs])
    generation = fields.integer("generation", within=range(SETTLED + 1))
    if row != fields.text("row") or (action == "play" and generation == SETTLED):
        generation = 0
    if action in ("play", "tick"):
        generation = min(generation + _STRIDE, SETTLED) if is_htmx() else SETTLED

    playing = action in ("play", "tick") and generation < SETTLED
    state = GateState(gate, row, advance(gate.board(row), generation), playing)
    if action == "edit":
        return open_in_editor(Pattern(state.board, id.upper()))
    if state.output is not None:
        progress.finish(f"{id}-{row}")
    return progress.answer("gate", id, state)
