"""Running a logic gate, one row of its truth table at a time, and marking a formula."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from ...circuits.tokens import Mistake
from ...formats import Pattern
from ...lessons import gates
from ...life import advance
from ...store.access import Permission
from ...viewing.playing import Speed
from ..core import fields
from ..core.visitor import is_htmx
from ..new_boards import open_in_editor
from . import progress
from .labs import is_playing, lesson_reel, next_reel
from .widgets import FormulaState, GateState

_SPEED = Speed("", pace=25, stride=3)

blueprint = Blueprint("gates", __name__)


@blueprint.post("/gate/<token:id>", needs=Permission.LESSON, during_pause=is_playing)
def run(id: str, **_: str) -> ResponseReturnValue:
    gate = gates.gate(id) if id in gates.GATES else abort(404)
    action = fields.choice("action", ["set", "play", "more", "pause", "edit"], "set")
    row = "".join("1" if fields.text(name) else "0" for name in gate.inputs.lower())
    board, last = gate.board(row), gate.last
    if row == fields.text("row"):
        start = fields.advanced("generation", board, last)
        board = fields.advanced("seen", start, last)
    if action == "more":
        progress.show(board, gate.window, _SPEED)
        return next_reel(id, board, gate.window, _SPEED, last)
    if action == "edit":
        return open_in_editor(Pattern(board, id.upper()))

    reel = None
    if action == "play" and is_htmx():
        board = gate.board(row) if board.generation == last else board
        reel = lesson_reel(board, gate.window, _SPEED, last)
    elif action == "play":
        board = advance(board, last - board.generation)
    progress.show(board, gate.window, _SPEED if reel else None)
    if board.generation == last:
        progress.finish(f"gate-{id}-{row}")
    return progress.answer("gate", id, GateState(gate, row, board, reel))


@blueprint.post("/formula", needs=Permission.LESSON)
def check(**_: str) -> str:
    state = FormulaState(fields.text("formula"))
    # A page that is reloaded sends "pause", to get back what was typed.
    if fields.choice("action", ["check", "pause"], "check") == "check":
        try:
            state.answer = answer = gates.attempt(state.text)
        except Mistake as mistake:
            state.mistake = mistake
        else:
            progress.show(answer.settled(min(state.wrong or answer.truth)), answer.window)
        if state.text.strip():
            progress.count_check("write-formula", passed=bool(state.answer and not state.wrong))
    return progress.answer("formula", "write-formula", state)
