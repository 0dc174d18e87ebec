"""Find the lanes of a board's spaceships: the strips of the plane that they sweep."""

import math
from typing import NamedTuple

from ..life import Board
from ..life.box import Point
from .census import Occurrence, census
from .runner import Steps


class Lane(NamedTuple):
    """The points at which ``x * dy - y * dx`` is from `low` to `high`."""

    dx: int
    dy: int
    low: int
    high: int

    def corners(self, length: int) -> list[tuple[float, float]]:
        """Return the corners of the lane, cut off at `length` cells each way from the origin."""
        dx, dy = self.dx, self.dy
        step = math.hypot(dx, dy)
        ends = [(self.low, -length), (self.low, length), (self.high, length), (self.high, -length)]
        return [
            ((across * dy / step + along * dx) / step, (along * dy - across * dx / step) / step)
            for across, along in ends
        ]


def lanes(board: Board, origin: Point) -> Steps[list[Lane]]:
    """Return the spaceships' lanes relative to `origin`. Ships that follow each other share one."""
    found = yield from census(board)
    ships = (occurrence for occurrence in found.occurrences if occurrence.is_spaceship)
    return sorted({_lane(ship, origin) for ship in ships})


def _lane(ship: Occurrence, origin: Point) -> Lane:
    dx, dy = ship.cycle.displacement
    common = math.gcd(dx, dy)
    dx, dy = max((dx // common, dy // common), (-dx // common, -dy // common))
    across = [
        (x - origin[0]) * dy - (y - origin[1]) * dx
        for phase in range(ship.cycle.period)
        for x, y, _ in ship.cells(phase)
    ]
    corners = (0, dy, -dx, dy - dx)  # the offsets of a cell's four corners
    return Lane(dx, dy, min(across) + min(corners), max(across) + max(corners))
