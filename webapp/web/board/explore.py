"""Explaining the board: a cell's fate, what the pattern is, what it holds, how it develops."""

import secrets
from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template

from ...analysis import timeline
from ...analysis.census import census
from ...analysis.fate import fate
from ...analysis.identify import identify
from ...analysis.identity import speed
from ...analysis.slices import Steps, Task
from ...library.library import named_object, named_start
from ...life import Board
from ...life.box import enclosing
from ...store.game import Game
from ..core import effort, fields
from ..core.services import work
from ..core.visitor import is_htmx, visitor
from .replies import reads
from .selection import selected_alive

blueprint = Blueprint("explore", __name__)
blueprint.add_app_template_global(named_object)
blueprint.add_app_template_global(named_start)
blueprint.add_app_template_global(enclosing)
blueprint.add_app_template_global(speed, "speed_of")

_SLICE_SECONDS = 0.3
_PLAIN_SECONDS = 5
_GRAPH_SECONDS = 2
_DESCRIBED_CELLS = 2000
_LONGEST_FILMSTRIP = 60


@blueprint.get("/why")
@reads
def why(game: Game) -> str:
    return _result("why", fate=fate(game.board, fields.integer("x"), fields.integer("y")))


@blueprint.post("/identify", endpoint="identify")
@reads
def identify_board(game: Game) -> str:
    return _in_slices(game, "identify", identify)


@blueprint.post("/census", endpoint="census")
@reads
def take_census(game: Game) -> str:
    return _in_slices(game, "census", census)


def _in_slices(game: Game, name: str, analysis: Callable[[Board], Steps[Any]]) -> str:
    """Run a slice of an analysis. The page asks again, naming the task, until it ends."""
    token = fields.token("task") if fields.text("task") else secrets.token_hex(4)
    key = game.id, name, token
    if suspended := work().resume(key):
        board, task = suspended
    else:  # the first slice, or the first in this process
        board = selected_alive(game.board) if fields.text("box") else game.board
        task = Task(analysis(board))
    if fields.text("stop"):
        return _result("stopped", analysis=name, progress=fields.integer("progress", 0))
    work().slice(visitor(), task.run, _SLICE_SECONDS if is_htmx() else _PLAIN_SECONDS)
    if task.result is not None:
        return _result(name, board=board, result=task.result)
    work().suspend(key, (board, task))
    return _result("working", analysis=name, task=token, progress=task.progress)


@blueprint.get("/description")
@reads
def description(game: Game) -> str:
    """The census in a sentence, if it can be had in a moment."""
    board = game.board
    with effort.computing(is_heavy=False):
        result = (
            Task(census(board)).run(_SLICE_SECONDS)
            if board.population <= _DESCRIBED_CELLS
            else None
        )
    return render_template("explore/description.html", board=board, result=result)


@blueprint.get("/graph")
@reads
def graph(game: Game) -> str:
    """From the last edit to the present, or further if that is shorter than asked for."""
    start = game.last_edited()
    span = max(fields.count("generations", "100"), game.board.generation - start.generation, 1)
    with effort.computing():
        curve = timeline.populations(start, span, _GRAPH_SECONDS)
    return _result("graph", curve=curve, now=game.board.generation, end=start.generation + span)


@blueprint.get("/filmstrip")
@reads
def filmstrip(game: Game) -> str:
    length = fields.integer("length", 6, range(2, _LONGEST_FILMSTRIP + 1))
    with effort.computing(game.board.population > 10_000):
        strip = timeline.filmstrip(game.board, length)
    return render_template("explore/filmstrip.html", game=game, strip=strip)


def _result(name: str, **context: Any) -> str:
    """A fragment for the Explore panel; without htmx, a page round it."""
    fragment = f"explore/{name}.html"
    return render_template(
        fragment if is_htmx() else "explore/page.html", fragment=fragment, **context
    )
