"""Walking through the in-place step, and marking a programmer's answer."""

import inspect
from dataclasses import dataclass, replace

import numpy as np
from flask import Blueprint

from ...lessons import trace
from ...life import Board, Refusal, advance, in_place
from ...life.board import from_matrix
from ...life.in_place import Matrix
from ...life.messages import Message
from ..core import effort, fields
from . import progress

blueprint = Blueprint("in_place", __name__)


@dataclass
class Walk:
    matrix: Matrix
    text: str  # as typed, like the answer
    answer_text: str = ""
    writes: int = 0
    answer: Matrix | None = None
    problem: Message | None = None

    @property
    def cells(self) -> int:
        return len(self.matrix) * len(self.matrix[0])

    @property
    def moment(self) -> trace.Moment | None:
        return trace.after_writes(self.matrix, self.writes) if self.writes else None

    @property
    def right(self) -> Matrix:
        return _as_matrix(advance(from_matrix(np.array(self.matrix, bool))))

    @property
    def naive(self) -> Matrix:
        return trace.without_markers(self.matrix)


@blueprint.app_template_global()
def new_walk() -> Walk:
    return Walk(_read(trace.EXAMPLES[0]), trace.EXAMPLES[0])


@blueprint.app_template_global()
def in_place_source() -> str:
    """The markers and the step; the check of its argument would only distract."""
    source = inspect.getsource(in_place)
    return source[source.index("DEAD =") : source.index("def check")].rstrip()


@blueprint.post("/walk")
def walk() -> str:
    action = fields.choice(
        "action", ["example-0", "example-1", "load", "next", "back", "pass", "check"]
    )
    text = (
        trace.EXAMPLES[int(action[-1])] if action.startswith("example") else fields.text("matrix")
    )
    state = replace(new_walk(), text=text, answer_text=fields.text("answer"))
    writes = fields.integer("writes", 0, range(2 * trace.MAX_SIDE**2 + 1))
    try:
        state.matrix = _read(text)
        moves = {
            "next": writes + 1,
            "back": writes - 1,
            "check": writes,
            "pass": (writes // state.cells + 1) * state.cells,
        }
        state.writes = min(max(moves.get(action, 0), 0), 2 * state.cells)
        if action == "check":
            state.answer = _read_answer(state)
    except Refusal as refusal:
        state.problem = refusal.message
    if state.answer == state.right:
        progress.finish("answer")
    return progress.answer("walk", "walk", state)


def _read_answer(state: Walk) -> Matrix:
    answer = _read(state.answer_text)
    if np.shape(answer) != np.shape(state.matrix):
        height, width = np.shape(state.matrix)
        raise Refusal(
            "The answer must be as large as the matrix: %(width)s wide and %(height)s high.",
            width=width,
            height=height,
        )
    return answer


def _read(text: str) -> Matrix:
    board = effort.read(text.encode()).board
    if not board.edges or board.edges.box.span > trace.MAX_SIDE:
        raise Refusal(
            "This lesson takes a 0/1 matrix of up to %(most)s × %(most)s.", most=trace.MAX_SIDE
        )
    return _as_matrix(board)


def _as_matrix(board: Board) -> Matrix:
    assert board.edges
    matrix: Matrix = board.cells.bitmap(board.edges.box).astype(int).tolist()
    return matrix
