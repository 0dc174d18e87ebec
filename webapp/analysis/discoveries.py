"""The objects that a drawing is, or leaves, which its maker may be said to have found."""

from contextlib import suppress

from ..life import Board
from ..messages import Refusal
from .census import LONGEST_PERIOD, census
from .identify_result import Identity
from .periodic_objects import Cycle, find_cycle
from .runner import finish
from .shapes import shape_of

_MOST = 20  # in one drawing: the rarest there


def discovered_objects(identity: Identity) -> dict[str, Board]:
    """Each alone on the plane, by a key that its turns, mirror images and phases share."""
    return {
        f"{cycle.rule} {cycle.signature}": cycle.board
        for cycle in _objects(identity)[-_MOST:]
        if not cycle.is_nameless and cycle.period <= LONGEST_PERIOD
    }


def cycle_of_discovery(board: Board) -> Cycle | None:
    return find_cycle(shape_of(board.cells), board, LONGEST_PERIOD)


def _objects(identity: Identity) -> list[Cycle]:
    """Two blocks are one still life to Identify, but they are nothing new."""
    objects, whole = identity.objects, identity.cycle
    if whole and not (whole.is_gun or whole.is_nameless):
        with suppress(Refusal):
            objects, whole = finish(census(whole.board)), None
    return [*(group[0].cycle for group in objects.grouped()), *filter(None, [whole])]
