"""Small live boards, predictions and challenges."""

from dataclasses import dataclass, field, replace

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from ...analysis.fate import Fate, fate
from ...analysis.identity import Identity
from ...formats import Pattern, rle
from ...lessons.challenges import CHALLENGES, mark
from ...lessons.labs import Lab, labs
from ...life import Board, Refusal, advance
from ...life.box import Point
from ...life.cells import EMPTY, Cells, from_points
from ..core import effort, fields
from ..my_boards import open_in_editor
from . import progress

blueprint = Blueprint("labs", __name__)

_MOST_EDITABLE = 200  # cells; a larger lab is a picture
_MOST_LIVE = 3000
_MOST_TEXT = 20_000
_LAST_GENERATION = 3000


@dataclass
class LabState:
    lab: Lab
    board: Board
    drawn: Cells = EMPTY  # as it was at generation 0
    playing: bool = False
    guess: Cells = EMPTY
    misses: list[Fate] = field(default_factory=list)
    passed: bool | None = None  # None until it has been marked
    identity: Identity | None = None

    @property
    def is_editable(self) -> bool:
        return not self.playing and self.lab.window.area <= _MOST_EDITABLE

    @property
    def hidden_fields(self) -> dict[str, str]:
        """The cells that the form has no tick boxes for."""
        unticked = self.board.cells - self.lab.window if self.is_editable else self.board.cells
        parts = {"cells": unticked, "drawn": self.drawn}
        return {name: rle.write(Pattern(Board(cells))).decode() for name, cells in parts.items()}

    @property
    def missed(self) -> set[Point]:
        return {(miss.x, miss.y) for miss in self.misses}


@blueprint.app_template_global()
def new_lab(id: str) -> LabState:
    return LabState(labs()[id], labs()[id].start)


@blueprint.post("/lab/<token:id>")
def act(id: str) -> ResponseReturnValue:
    lab = labs().get(id) or abort(404)
    action = fields.choice("action", ["step", "play", "tick", "pause", "reset", "check", "edit"])
    state = _reset(lab) if action == "reset" else _posted(lab)
    if action == "edit":
        return open_in_editor(Pattern(state.board))
    if action == "check" and id in CHALLENGES:
        with effort.computing(is_heavy=False):
            state.passed, state.identity = mark(id, state.board)
    elif action in ("step", "play", "tick"):
        before = state.board
        state.board = advance(before, 1 if action == "step" else lab.stride)
        is_over = state.board.cells == before.cells or state.board.generation >= _LAST_GENERATION
        state.playing = action != "step" and not is_over
    if state.passed or (lab.marked and action in ("step", "play")):
        progress.finish(id)
    return progress.answer("lab", id, state)


@blueprint.post("/predict/<token:id>")
def predict(id: str) -> str:
    lab = labs()[id] if id in labs() and id.startswith("predict") else abort(404)
    guess, truth = _ticked(lab), advance(lab.start).cells
    misses = [fate(lab.start, x, y) for x, y in (guess - truth) | (truth - guess)]
    if not misses:
        progress.finish(id)
    return progress.answer(
        "prediction", id, LabState(lab, lab.start, guess=guess, misses=misses, passed=not misses)
    )


def _posted(lab: Lab) -> LabState:
    board = replace(lab.start, generation=fields.integer("generation", within=range(10**6)))
    board = board.with_cells(_cells("cells") | _ticked(lab))
    return LabState(lab, board, _cells("drawn") if board.generation else board.cells)


def _cells(name: str) -> Cells:
    if len(text := fields.text(name)) <= _MOST_TEXT:
        cells = effort.read(text.encode()).board.cells
        if cells.population <= _MOST_LIVE and (not cells.bounds or cells.bounds.reach <= 10**5):
            return cells
    raise Refusal("This has outgrown the lesson’s board. Press Reset.")


def _reset(lab: Lab) -> LabState:
    """First to what the visitor drew, and from there to the lesson's own start."""
    drawn = _cells("drawn") if fields.integer("generation") else lab.start.cells
    return LabState(lab, lab.start.with_cells(drawn), drawn)


def _ticked(lab: Lab) -> Cells:
    ticked = set(request.form.getlist("cell"))
    box = lab.window
    points = ((x, y) for y in range(box.y, box.bottom) for x in range(box.x, box.right))
    return from_points((x, y) for x, y in points if f"{x},{y}" in ticked) if ticked else EMPTY
