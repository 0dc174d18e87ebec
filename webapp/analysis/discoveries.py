"""The objects that a drawing is, or leaves, which its maker may be said to have found."""

from contextlib import suppress

from ..life import Board
from ..messages import Refusal
from .census import LONGEST_PERIOD, census
from .identity import Identity
from .orbits import Orbit, orbit_of
from .runner import finish
from .shapes import shape_of

_MOST = 20  # in one drawing: the rarest there


def discovered(identity: Identity) -> dict[str, Board]:
    """Each alone on the plane, by a key that its turns, mirror images and phases share."""
    return {
        f"{orbit.rule} {orbit.signature}": orbit.board
        for orbit in _objects(identity)[-_MOST:]
        if not orbit.is_nameless and orbit.period <= LONGEST_PERIOD
    }


def orbit_of_discovery(board: Board) -> Orbit | None:
    return orbit_of(shape_of(board.cells), board, LONGEST_PERIOD)


def _objects(identity: Identity) -> list[Orbit]:
    """Two blocks are one still life to Identify, but they are nothing new."""
    objects, whole = identity.objects, identity.orbit
    if whole and not (whole.is_gun or whole.is_nameless):
        with suppress(Refusal):
            objects, whole = finish(census(whole.board)), None
    return [*(group[0].orbit for group in objects.grouped()), *filter(None, [whole])]
