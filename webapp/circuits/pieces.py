"""The guns, eaters and reflectors of a circuit, and how each lines up with a glider stream.

Every stream runs downwards, to the right or to the left, with a place for a glider every
30 generations. A piece is described once, for `ORIGIN`, and placed at any other port.
"""

from functools import cache
from typing import Literal, NamedTuple

from ..library.entries import built_in_by_id
from ..life import Board, advance
from ..life.box import Box, Point
from ..life.cells import Cells

PERIOD = 30
STEP = 4  # generations in which a glider moves one cell along its lane


class Port(NamedTuple):
    """A point on a glider lane. A glider is centred on it at generation `phase` of each period."""

    x: int
    y: int
    heading: int  # 1 to the right, -1 to the left
    phase: int

    def place(self, port: "Port") -> "Port":
        """Convert a port that is relative to this one into one that is relative to `ORIGIN`."""
        phase = (self.phase + port.phase) % PERIOD
        return Port(*self.point(port.x, port.y), self.heading * port.heading, phase)

    def ahead(self, steps: int) -> "Port":
        return self.place(Port(steps, steps, 1, STEP * steps))

    def point(self, x: int = 0, y: int = 0) -> Point:
        return self.x + self.heading * x, self.y + y

    def box(self, box: Box) -> Box:
        left, top = self.point(box.x if self.heading > 0 else box.right - 1, box.y)
        return Box(left, top, box.width, box.height)


ORIGIN = Port(0, 0, 1, 0)
# A stream through either of these ports destroys the stream through ORIGIN, glider for glider, and
# so quickly that a glider with no partner passes unharmed.
CROSSING = Port(1, 0, -1, 4)
EARLY_CROSSING = Port(0, 0, -1, -7)
REFLECTED = Port(5, 2, -1, 3)  # where a reflector's stream leaves

Kind = Literal["gun", "eater", "reflector"]

# These boxes hold every phase of each piece. A gun's port is the first place where an eater fits.
_BOXES: dict[Kind, Box] = {
    "gun": Box(-26, -12, 36, 9),
    "eater": Box(0, 0, 4, 4),
    "reflector": Box(2, 0, 9, 23),
}
_GUN_AGE = 9  # the library's gun has a glider at its port in this phase
FIRST_GLIDER = _GUN_AGE + 1  # from this generation on, no place in a gun's stream is empty


class Piece(NamedTuple):
    kind: Kind
    port: Port
    switch: str = ""  # the variable that takes this eater away when it is true

    @property
    def box(self) -> Box:
        return self.port.box(_BOXES[self.kind])

    def points(self) -> list[Point]:
        """Return the piece's cells at generation 0."""
        return [self.port.point(*point) for point in _points(self.kind, self.port.phase)]


@cache
def _points(kind: Kind, phase: int) -> list[Point]:
    if kind == "gun":
        cells, age = _pattern("gosper-gun"), _GUN_AGE
    elif kind == "reflector":
        its_glider = Box(0, 0, 3, 3)
        cells, age = (_pattern("buckaroo") - its_glider).transposed(), 0
    else:
        return list(_pattern("eater-1"))
    start = Board(cells.at(_BOXES[kind].x, _BOXES[kind].y))
    return list(advance(start, (age - phase) % PERIOD).cells)


def _pattern(id: str) -> Cells:
    return built_in_by_id()[id].pattern().board.cells
