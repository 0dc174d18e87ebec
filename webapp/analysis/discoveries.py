"""List the objects that a pupil's drawing is or leaves, for a class's list of discoveries."""

from contextlib import suppress

from ..life import Board
from ..messages import Refusal
from .census import LONGEST_PERIOD, census
from .identify_result import Identity
from .periodic_objects import Cycle, find_cycle
from .runner import finish
from .shapes import shape_of

_MOST = 20  # objects taken from one drawing; its rarest are kept


def discovered_objects(identity: Identity) -> dict[str, Board]:
    """Return each object alone on the plane, under a key that all its phases and turns share."""
    return {
        f"{cycle.rule} {cycle.signature}": cycle.board
        for cycle in _objects(identity)[-_MOST:]
        if not cycle.is_nameless and cycle.period <= LONGEST_PERIOD
    }


def cycle_of_discovery(board: Board) -> Cycle | None:
    return find_cycle(shape_of(board.cells), board, LONGEST_PERIOD)


def _objects(identity: Identity) -> list[Cycle]:
    """List the separate objects. To Identify two blocks are one still life, but that is no find."""
    objects, whole = identity.objects, identity.cycle
    if whole and not (whole.is_gun or whole.is_nameless):
        with suppress(Refusal):
            objects, whole = finish(census(whole.board)), None
    return [*(group[0].cycle for group in objects.grouped()), *filter(None, [whole])]
