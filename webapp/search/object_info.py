"""Describe the objects in a search's tally, with their names, kinds and cells."""

import re
from typing import NamedTuple

from ..analysis.periodic_objects import find_cycle
from ..analysis.shapes import shape_of
from ..caching import memoized
from ..formats.apgcode import decode
from ..library import Entry
from ..library.naming import named_object
from ..life import Board
from ..life.cells import EMPTY, Cells, from_points
from ..life.rules import CONWAY, Rule
from .tally import Find, Tally

_APGCODE = re.compile(r"x([spq])([0-9]+)_(\w+)")
_KINDS = {"s": "still life", "p": "oscillator", "q": "spaceship"}
_HASH = re.compile(r"-?[0-9]{15,}")  # stands in for a shape too large to spell


class ObjectInfo(NamedTuple):
    signature: str
    apgcode: str | None
    kind: str
    period: int
    cells: Cells
    entry: Entry | None = None


def rarest_first(tally: Tally) -> list[tuple[str, Find]]:
    """Sort a tally's objects by rarity. Ties go to the earlier find, keeping the list steady."""
    return sorted(tally.objects.items(), key=lambda item: (item[1], item[0]))


@memoized(2048)
def describe_object(signature: str, rule: Rule) -> ObjectInfo:
    if not (code := _APGCODE.fullmatch(signature)):
        kind, digits, strips = signature.rsplit(" ", 2)
        cells = EMPTY if _HASH.fullmatch(strips) else from_points(decode(strips))
        return ObjectInfo(signature, None, kind, int(digits), cells)
    period = 1 if code[1] == "s" else int(code[2])
    found = ObjectInfo(signature, signature, _KINDS[code[1]], period, from_points(decode(code[3])))
    if rule != CONWAY:  # the library's names are Life's
        return found
    cycle = find_cycle(shape_of(found.cells), Board(found.cells), period)
    return found._replace(entry=named_object(cycle, rule))
