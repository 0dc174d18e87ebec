"""Whether objects will keep out of each other's way for ever, judged by their courses."""

import math
from itertools import combinations
from typing import NamedTuple

from .. import budget
from ..life import Board, advance
from ..life.box import Box, Point, enclosing
from .census import Sighting, cells_after
from .shapes import bounds, shape_of, wrapped
from .walls import walls

_MOST_FOLLOWED = 2_000_000  # cells, over the period that all the objects have in common


class _Course(NamedTuple):
    box: Box  # what it covers in its first period, with all that it can affect
    velocity: Point  # cells in the common period


def never_meet(sightings: list[Sighting], board: Board) -> bool:
    """Those that keep their distance are watched for a period. The rest must be parting."""
    period = math.lcm(*(sighting.orbit.period for sighting in sightings))
    if period * board.population > _MOST_FOLLOWED:
        return False
    courses = [_course(sighting, period, board.rule.neighbourhood.reach) for sighting in sightings]
    edges = board.edges
    endless = [axis for axis in (0, 1) if not edges or not (edges.width, edges.height)[axis]]
    if edges and not edges.wrap and any(course.velocity[1 - endless[0]] for course in courses):
        return False  # one is bound for an edge
    if walled := walls(board).bounds:
        courses.append(_Course(walled, (0, 0)))
    for one, other in combinations(courses, 2):
        budget.tick()
        if one.velocity != other.velocity and not _miss(one, other, endless):
            return False
    for later in range(1, period + 1):
        board = advance(board)
        if shape_of(board.cells) != wrapped(cells_after(sightings, later), edges):
            return False
    return True


def _course(sighting: Sighting, period: int, reach: int) -> _Course:
    orbit = sighting.orbit
    dx, dy = orbit.displacement
    box = enclosing(bounds(sighting.cells(n)) for n in range(orbit.period))
    # It keeps to a straight line only from one period to the next.
    box = (box | box.moved(-dx, -dy)).grown(reach)
    return _Course(box, (dx * period // orbit.period, dy * period // orbit.period))


def _miss(one: _Course, other: _Course, axes: list[int]) -> bool:
    """Whether there is no time to come at which the boxes overlap along all these axes."""
    begin, end = 0.0, math.inf
    for axis in axes:
        closing = one.velocity[axis] - other.velocity[axis]
        least = other.box[axis] - one.box[axis] - one.box[axis + 2]
        most = other.box[axis] + other.box[axis + 2] - one.box[axis]
        if closing:
            enters, leaves = sorted((least / closing, most / closing))
            begin, end = max(begin, enters), min(end, leaves)
        elif not least < 0 < most:
            return True
    return begin > end
