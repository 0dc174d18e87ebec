"""Explaining the board: a cell's fate, what the pattern is, what it holds, how it develops."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from ...analysis import generation_ranges
from ...analysis.cell_fate import fate
from ...analysis.census import census, census_refusal
from ...analysis.identify import identify, identify_with_past
from ...analysis.identify_result import Identity
from ...analysis.population_graph import Curve, curve, ticks
from ...analysis.runner import Runner, Steps
from ...analysis.statistics import Report, report
from ...library.naming import name_census, name_identity
from ...life import Board
from ...messages import Message, Refusal
from ...spreadsheets import as_csv
from ...store.access import Permission
from ...store.game import Game
from ..core import errors, fields, jobs
from ..core.downloads import attachment
from ..core.language import language, translate
from ..core.scheduling import seconds_left
from ..core.services import budgets, store
from ..core.thumbnails import strip
from ..core.visitor import is_htmx
from .past import asked_generation, board_at, run_to
from .replies import reads, reads_as_seen
from .selection import selected

blueprint = Blueprint("explore", __name__)

_DESCRIBED_CELLS = 2000
_LONGEST_FILMSTRIP = 60
_LEAST_GRAPH = 100  # generations


@blueprint.get("/why", needs=Permission.VIEW, during_pause=True)
@reads
def why(game: Game) -> str:
    return _in_panel(
        _finding("why", fate=fate(game.board, fields.integer("x"), fields.integer("y")))
    )


@blueprint.post("/identify", endpoint="identify", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def identify_board(game: Game) -> str:
    # A selection may have had any past, but the whole board follows from its last edit.
    whole = partial(identify_with_past, origin=game.last_edited)
    analysis, answer = identify if fields.text("box") else whole, partial(_identified, game)
    return _in_panel(_analysed(game, "identify", analysis, answer, keeps_edges=False))


@blueprint.post("/identify/details", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def details(game: Game) -> str:
    def analysis(board: Board) -> Steps[Report]:
        return (yield from report(board, (yield from identify(board))))

    def answer(board: Board, found: Report) -> str:
        return _identified(game, board, found.identity, report=found)

    return _in_panel(_analysed(game, "identify", analysis, answer, keeps_edges=False))


def _identified(game: Game, board: Board, found: Identity, **context: Any) -> str:
    is_lifted = board.edges != game.board.edges
    return _finding("identify", verdict=name_identity(found, board), is_lifted=is_lifted, **context)


@blueprint.post("/census", endpoint="census", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def take_census(game: Game) -> str:
    def answer(board: Board, found: Any) -> str:
        return _finding("census", board=board, named_census=name_census(found, board.rule))

    return _in_panel(_analysed(game, "census", census, answer, keeps_edges=True))


def _analysed(
    game: Game,
    name: str,
    analysis: Callable[[Board], Steps[Any]],
    answer: Callable[[Board, Any], str],
    keeps_edges: bool,  # round a selection
) -> str:
    """The answer if a slice of work finds it. Otherwise a job does, which the page asks about."""
    token = fields.token("job") if fields.text("job") else None
    if token and (fields.text("stop") or store().jobs.is_replaced(game.id, token)):
        store().jobs.stop(game.id, token)
        return _finding("stopped", analysis=name, progress=fields.integer("progress", 0))
    if token and (job := store().jobs.ask(game.id, token)):
        progress = max(job.progress, fields.integer("progress", 0))
        return job.answer or _finding("working", analysis=name, job=token, progress=progress)

    board = game.board
    if fields.text("box"):
        board = board if keeps_edges or board.rule.fills_emptiness else board.with_edges(None)
        board = board.with_cells(board.wrapped(selected(game).states))
    runner = Runner(analysis(board))
    found = runner.run(seconds_left(budgets().slice if is_htmx() else budgets().plain))
    if found is not None:
        return answer(board, found)
    token = jobs.start(partial(analysis, board), partial(answer, board))
    return _finding("working", analysis=name, job=token, progress=runner.progress)


@blueprint.get("/description", needs=Permission.VIEW, during_pause=True)
@reads
def description(game: Game) -> str:
    """The census in a sentence, if it can be had in a moment."""
    board = game.board
    can_be_counted = not census_refusal(board)
    is_small = can_be_counted and board.population <= _DESCRIBED_CELLS
    found = Runner(census(board)).run(budgets().slice) if is_small else None
    named_census = found and name_census(found, board.rule)
    return _finding(
        "description", board=board, named_census=named_census, can_be_counted=can_be_counted
    )


@blueprint.get("/graph", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def graph(game: Game) -> str:
    found, last = _curve(game)
    now = game.board.generation
    return _in_panel(_finding("graph", curve=found, now=now, end=last, ticks=ticks))


@blueprint.get("/graph.csv", needs=Permission.VIEW, during_pause=True)
@reads
def graph_as_csv(game: Game) -> Response:
    header = [translate(Message("Generation")), translate(Message("Population"))]
    rows: list[Sequence[str | int]] = [header, *_curve(game)[0].populations.items()]
    return attachment(as_csv(rows, language()), "population", "csv", "text/csv")


def _curve(game: Game) -> tuple[Curve, int]:
    """With the generation at which it should end. Unasked, from the last edit to the present."""
    edited, now = game.last_edited(), game.board
    first = asked_generation("from", edited.generation)
    last = asked_generation("to", max(now.generation, first + _LEAST_GRAPH))
    if first < edited.generation:
        raise Refusal(
            "The graph cannot begin before the last edit, at generation %(generation)s.",
            generation=edited.generation,
        )
    if last <= first:
        raise Refusal("The graph must end at a later generation than it begins.")
    return curve(
        run_to(now if now.generation <= first else edited, first), last, budgets().graph
    ), last


@blueprint.get("/filmstrip", needs=Permission.VIEW, during_pause=True)
@reads
def filmstrip(game: Game) -> ResponseReturnValue:
    """A refusal is shown above the form, so that it can be corrected there."""
    page = partial(render_template, "explore/filmstrip.html", game=game)
    try:
        length = fields.integer("length", 6, range(2, _LONGEST_FILMSTRIP + 1))
        first = asked_generation("from", game.board.generation)
        edits, board = game.edits_after(first), board_at(game, first)
        box = generation_ranges.enclosing_box(board, length, edits)
        stills = strip(generation_ranges.generations(board, length, edits), box)
    except Refusal as refusal:
        typed = {"first": fields.text("from"), "length": fields.text("length")}
        said = page(notices=[translate(refusal.message)], refused=True, **typed)
        return said, errors.status_of(refusal)
    return page(strip=stills, first=first, length=length)


def _finding(name: str, **context: Any) -> str:
    return render_template(f"explore/{name}.html", **context)


def _in_panel(finding: str) -> str:
    """A fragment for the Explore panel; without htmx, a page round it."""
    return finding if is_htmx() else render_template("explore/page.html", finding=finding)
