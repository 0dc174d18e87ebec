"""Walking through the in-place step, and marking a programmer's answer."""

import numpy as np
from flask import Blueprint

from ...lessons import trace
from ...life.board import from_matrix
from ...life.box import Box
from ...life.in_place import Matrix
from ...messages import Refusal
from ...store.access import Permission
from ..core import fields
from . import predictions, progress
from .widgets import Walk, read_matrix

blueprint = Blueprint("in_place", __name__)

# A page that is reloaded sends "pause", to get back to the reader's place.
_ACTIONS = ("example-0", "example-1", "load", "next", "back", "pass", "check", "pause")


@blueprint.post("/walk", needs=Permission.LESSON)
def walk(**_: str) -> str:
    action = fields.choice("action", _ACTIONS)
    text = (
        trace.EXAMPLES[int(action[-1])] if action.startswith("example") else fields.text("matrix")
    )
    writes = fields.integer("writes", 0, range(2 * trace.MAX_SIDE**2 + 1))
    state = Walk(text, fields.text("answer"))
    try:
        state.matrix = read_matrix(text)
        if state.digits != fields.text("walked"):
            writes = 0
        moves = {
            "next": writes + 1,
            "back": writes - 1,
            "check": writes,
            "pause": writes,
            "pass": (writes // state.cells + 1) * state.cells,
        }
        state.writes = min(max(moves.get(action, 0), 0), 2 * state.cells)
        if action == "check":
            state.answer = _read_answer(state.answer_text, state.matrix)
    except Refusal as refusal:
        state.problem = refusal.message
    if state.matrix:
        state.solve()
        board = from_matrix(np.array(state.answer or state.matrix, bool))
        progress.show(board, Box(0, 0, len(state.matrix[0]), len(state.matrix)))
        _record(state)
    return progress.answer("walk", "walk", state)


def _record(state: Walk) -> None:
    """Record the attempt. A check or a finished first pass shows the answer, so counts as help."""
    is_right = state.answer == state.next_generation
    if "answer" not in progress.done() and (state.answer or state.writes >= state.cells):
        start = from_matrix(np.array(state.matrix, bool))
        predictions.note_attempt(start, is_right, is_explained=True)
    if is_right:
        progress.finish("answer")


def _read_answer(text: str, matrix: Matrix) -> Matrix:
    if not text.strip():
        raise Refusal("Type the next generation first, in the same form as the matrix.")
    answer = read_matrix(text)
    if np.shape(answer) != np.shape(matrix):
        height, width = np.shape(matrix)
        raise Refusal(
            "The answer must be as large as the matrix: %(width)s wide and %(height)s high.",
            width=width,
            height=height,
        )
    return answer
