"""The Explore panel: Why, Identify, Census, the population graph and the filmstrip."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from ...analysis import generation_ranges
from ...analysis.cell_fate import fate
from ...analysis.census import census_refusal
from ...analysis.population_graph import Curve, curve, ticks
from ...analysis.runner import Runner
from ...library.named_analyses import count_objects, identify_in_detail, identify_pattern
from ...life import Board
from ...messages import Message, Refusal
from ...spreadsheets import as_csv
from ...store.access import Permission
from ...store.game import Game
from ...store.jobs import Status
from ..core import errors, fields, jobs
from ..core.downloads import attachment
from ..core.language import language, translate
from ..core.scheduling import can_wait
from ..core.services import budgets, store
from ..core.thumbnails import strip
from ..core.visitor import is_htmx
from .other_generations import asked_generation, board_at, run_to
from .replies import reads, reads_as_seen
from .selection import selected

blueprint = Blueprint("explore", __name__)

_MOST_CELLS_TO_DESCRIBE = 2000
_LONGEST_FILMSTRIP = 60
_SHORTEST_GRAPH = 100  # generations
_POLL_MILLISECONDS = 250


class Question(NamedTuple):
    """What Identify or Census was asked about. It is the context of their job."""

    name: str
    edit: int
    generation: int
    box: str  # the selection, if there is one
    floating: str
    is_on_plane: bool  # whether the selection was taken away from the board's edges


@blueprint.get("/why", needs=Permission.VIEW, during_pause=True)
@reads
def why(game: Game) -> str:
    return _in_panel(
        _render("why", fate=fate(game.board, fields.integer("x"), fields.integer("y")))
    )


@blueprint.post("/identify", endpoint="identify", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def identify_board(game: Game) -> str:
    board = _board_or_selection(game, keeps_edges=False)
    # A selection may have had any past, but the whole board follows from its last edit.
    origin = None if fields.text("box") else partial(_load_edit, game.position.edit)
    call = jobs.Call(identify_pattern, [board, origin, budgets().identify_generations])
    return _start(game, "identify", board, call)


@blueprint.post("/identify/details", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def details(game: Game) -> str:
    board = _board_or_selection(game, keeps_edges=False)
    call = jobs.Call(identify_in_detail, [board, budgets().identify_generations])
    return _start(game, "identify", board, call)


@blueprint.post("/census", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def census(game: Game) -> str:
    board = _board_or_selection(game, keeps_edges=True)
    # A long census is mostly Python, which in a thread would hold the GIL against other requests.
    call = jobs.Call(count_objects, [board, budgets().census_period], in_child=True)
    return _start(game, "census", board, call)


@blueprint.post("/explore/job", needs=Permission.VIEW, during_pause=True)
@can_wait
def poll(board_id: str) -> str:
    job = jobs.poll(_key(board_id), fields.token("job")) or jobs.Job(Status.STOPPED)
    return _in_panel(_render_job(board_id, job, _POLL_MILLISECONDS))


def restored_result(game: Game) -> str:
    """Render the progress or result of a job about the whole board as it is now, if one exists."""
    job = jobs.find(_key(game.id))
    if not job or job.is_interrupted:
        return ""
    asked_about = job.context.edit, job.context.generation, job.context.box
    is_current = asked_about == (game.position.edit, game.board.generation, "")
    return _render_job(game.id, job) if is_current else ""


def _load_edit(edit: int) -> Board:
    return store().boards.load_snapshot(edit)


def _board_or_selection(game: Game, keeps_edges: bool) -> Board:
    board = game.board
    if not fields.text("box"):
        return board
    board = board if keeps_edges or board.rule.fills_emptiness else board.with_edges(None)
    return board.with_cells(board.wrapped(selected(game).states))


def _start(game: Game, name: str, board: Board, call: jobs.Call) -> str:
    box, floating = fields.text("box"), fields.text("floating")
    is_on_plane = board.edges != game.board.edges
    question = Question(name, game.position.edit, board.generation, box, floating, is_on_plane)
    return _in_panel(_render_job(game.id, jobs.start(_key(game.id), call, question)))


def _key(board_id: str) -> str:
    """Name a board's job. Identify and Census share the name, so a new question ends the last."""
    return f"explore-{board_id}"


def _render_job(board_id: str, job: jobs.Job, delay: int = 0) -> str:
    return _render("job", key=_key(board_id), job=job, question=job.context, delay=delay)


@blueprint.get("/description", needs=Permission.VIEW, during_pause=True)
@reads
def description(game: Game) -> str:
    """Describe the board for screen readers, with a census if one takes only a moment."""
    board = game.board
    can_be_counted = not census_refusal(board)
    is_small = can_be_counted and board.population <= _MOST_CELLS_TO_DESCRIBE
    counting = Runner(count_objects(board, budgets().census_period))
    named_census = counting.run(budgets().slice) if is_small else None
    context = {"named_census": named_census, "can_be_counted": can_be_counted}
    return _render("description", board=board, generation=board.generation, **context)


@blueprint.get("/graph", needs=Permission.VIEW, during_pause=True)
@reads_as_seen
def graph(game: Game) -> str:
    found, last = _curve(game)
    now = game.board.generation
    return _in_panel(_render("graph", curve=found, now=now, end=last, ticks=ticks))


@blueprint.get("/graph.csv", needs=Permission.VIEW, during_pause=True)
@reads
def graph_as_csv(game: Game) -> Response:
    header = [translate(Message("Generation")), translate(Message("Population"))]
    rows: list[Sequence[str | int]] = [header, *_curve(game)[0].populations.items()]
    return attachment(as_csv(rows, language()), "population", "csv", "text/csv")


def _curve(game: Game) -> tuple[Curve, int]:
    """Return the population curve and its last generation; by default, last edit to present."""
    edited, now = game.last_edited(), game.board
    first = asked_generation("from", edited.generation)
    last = asked_generation("to", max(now.generation, first + _SHORTEST_GRAPH))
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
    """Show generations side by side. A refusal appears above the form, to be corrected there."""
    page = partial(render_template, "explore/filmstrip.html", game=game)
    try:
        length = fields.integer("length", 6, range(2, _LONGEST_FILMSTRIP + 1))
        first = asked_generation("from", game.board.generation)
        edits, board = game.edits_after(first), board_at(game, first)
        box = generation_ranges.enclosing_box(board, length, edits)
        stills = strip(generation_ranges.generations(board, length, edits), box)
    except Refusal as refusal:
        typed = {"first": fields.text("from"), "length": fields.text("length")}
        refused_page = page(notices=[translate(refusal.message)], refused=True, **typed)
        return refused_page, errors.status_of(refusal)
    return page(strip=stills, first=first, length=length)


def _render(name: str, **context: Any) -> str:
    return render_template(f"explore/{name}.html", **context)


def _in_panel(result: str) -> str:
    """Return a fragment for the Explore panel, or without htmx a page that holds it."""
    return result if is_htmx() else render_template("explore/page.html", result=result)
