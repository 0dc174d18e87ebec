"""Draw the lanes of the spaceships on the board, and of those in the stamp being placed."""

from flask import Blueprint, render_template

from ...analysis.census import census_refusal
from ...analysis.runner import Runner
from ...analysis.spaceship_lanes import lanes
from ...life import Board
from ...life.box import Box
from ...messages import Message
from ...store.access import Permission
from ...store.game import Game
from ..core import fields
from ..core.services import budgets
from .files import uploaded
from .replies import reads
from .stamp import alone_on_plane

blueprint = Blueprint("lanes", __name__, url_prefix="/lanes")

_MOST_CELLS = 10_000
_OUT_OF_SIGHT = 1000  # cells; the lane of a ship this far off is still drawn
_LENGTH = 10_000  # cells each way, at least
_WIDEST = 10**9  # cells in sight
_TOO_BUSY = Message("There is too much here to find the lanes. Zoom in on the ships.")
_NO_TIME = Message("There was no time to find the lanes. Zoom in on the ships, or try again.")
_NO_SHIPS = Message("There are no lanes in this rule: empty space comes alive.")


@blueprint.get("", needs=Permission.VIEW, during_pause=True)
@reads
def of_board(game: Game) -> str:
    """Draw the lanes that may cross the visible ``box``."""
    board, box = game.board, fields.box("box")
    near = board.states & box.grown(_OUT_OF_SIGHT)
    return _render_lanes(
        board.with_cells(near if near.population <= _MOST_CELLS else near & box), box
    )


@blueprint.post("", needs=Permission.VIEW, during_pause=True)
@reads
def of_ghost(game: Game) -> str:
    ghost = alone_on_plane(uploaded(game).board, game.board)
    return _render_lanes(ghost, ghost.states.bounds or Box(0, 0, 1, 1))


def _render_lanes(board: Board, box: Box) -> str:
    """Render the lanes as SVG, measured in cells from the box's corner."""
    is_feasible = (
        not census_refusal(board) and board.population <= _MOST_CELLS and box.span <= _WIDEST
    )
    found = Runner(lanes(board, (box.x, box.y))).run(budgets().graph) if is_feasible else None
    return render_template(
        "board/lanes.html",
        box=box,
        outlines=[lane.corners(_LENGTH + 2 * box.span) for lane in found or ()],
        excuse=found is None and (_NO_TIME if is_feasible else _reason_for_no_lanes(board)),
    )


def _reason_for_no_lanes(board: Board) -> Message:
    return _NO_SHIPS if board.rule.fills_emptiness else _TOO_BUSY
