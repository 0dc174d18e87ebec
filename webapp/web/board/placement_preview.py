"""The ghost's word: what would come of placing it where it rests."""

from flask import Blueprint, render_template

from ...analysis.effort import SECOND
from ...analysis.interactions import outcome
from ...library.naming import name_census
from ...life.engines import warm_up
from ...messages import Refusal
from ...store.access import Permission
from ...store.game import Game
from ..core import fields
from ..core.language import translate
from ..core.scheduling import can_wait
from ..core.services import budgets
from .replies import reads_as_seen
from .stamp import aimed

blueprint = Blueprint("foretelling", __name__)

_MOST_CELLS = 200_000
_PATIENCE = 5  # times the effort, for a ghost that goes on resting after an open answer


@blueprint.post("/foretell", needs=Permission.EXPORT)
@can_wait
@reads_as_seen
def foretell(game: Game) -> str:
    """Takes the fields of ``/place``. Whatever stands in the way of an answer is the answer."""
    board = game.board
    effort = int(budgets().foretell * SECOND) * (_PATIENCE if fields.text("again") else 1)
    under, cells = aimed(game)
    if board.rule.fills_emptiness:
        return _word("no emptiness")
    if under.population + cells.population > _MOST_CELLS:
        return _word("too large")
    try:
        cells = board.wrapped(cells)
        ground, both = board.with_cells(under), board.with_cells(under | cells)
        if not ground.population:
            return _word("alone")
        if both == ground:
            return _word("nothing new")
        if warm_up.awaited(board):  # the page asks again, so that no thread is held meanwhile
            return _word("not ready")
        # Alone, it is still among the board's walls.
        guest = board.with_cells((under - ground.cells) | cells)
        found = outcome(ground, guest, both, effort)
    except Refusal as refusal:
        return _word("refused", cause=translate(refusal.message))
    made, lost = name_census(found.made, board.rule), name_census(found.lost, board.rule)
    return _word(found.kind, found=found, made=made, lost=lost)


def _word(kind: str, **context: object) -> str:
    return render_template("board/placement-preview.html", kind=kind, **context)
