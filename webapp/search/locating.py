"""Find where and when a given object appears in a soup."""

from typing import NamedTuple

from ..analysis.census import LONGEST_PERIOD, census, census_refusal
from ..analysis.effort import SECOND, Effort
from ..analysis.identify import identify
from ..analysis.runner import finish
from ..life import Board, advance
from ..life.box import Box

_EFFORT = 15 * SECOND
_SEPARATION = 64  # generations in which spaceships that have only just formed come apart


class Place(NamedTuple):
    generation: int
    box: Box


def locate(soup: Board, signature: str) -> Place | None:
    """Find the object in the settled soup. Returns None if that takes too much effort."""
    found = finish(identify(soup, effort=Effort(_EFFORT)))
    if found.kind != "settles" and not found.returns:
        return None
    settled = advance(soup, found.lifespan or 0)
    longest = max([LONGEST_PERIOD, *(s.cycle.period for s in found.objects.occurrences)])
    for board in () if census_refusal(settled) else (settled, advance(settled, _SEPARATION)):
        for occurrence in finish(census(board, longest)).occurrences:
            if occurrence.cycle.signature == signature:
                return Place(board.generation, occurrence.box)
    return None
