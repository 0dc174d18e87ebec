"""List every way in which two objects can collide, and find what each collision leaves.

The first object is fixed in space and time. The second is moved sideways, which gives the lane, and
run ahead, which gives the timing. Both are periodic, so there are only so many timings.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .. import budget
from ..caching import memoized
from ..life import Board, advance
from ..life.box import Box, Point
from ..life.rules import Rule, is_slanted
from ..messages import Refusal, TooLarge
from .census import Census, Occurrence, census
from .effort import SECOND
from .interactions import outcome
from .periodic_objects import Cycle, find_cycle
from .rule_symmetry import Transform, symmetries
from .runner import finish
from .shapes import Shape, at_origin, bounds, canonical, cells_of, moved, shape_of
from .walls import without_marks

MAX_CELLS = 60
MAX_SPAN = 24
MAX_PERIOD = 30
MAX_COLLISIONS = 1500  # different collisions in one table

_RUN_UP = 12  # generations before the two come near, so that they are seen to approach
_EFFORT = 5 * SECOND  # for one collision


class _Participant(NamedTuple):
    """One of the two colliding objects, `age` generations after its first phase."""

    occurrence: Occurrence
    age: int

    def cells(self, later: int = 0) -> Shape:
        return self.occurrence.cells(self.age + later)

    def box(self, later: int = 0) -> Box:
        cycle, x, y = self.occurrence
        periods, phase = divmod(self.age + later, cycle.period)
        dx, dy = cycle.displacement
        return _boxes(cycle)[phase].moved(x + periods * dx, y + periods * dy)

    def views(self) -> list[tuple[str, int, int]]:
        """Return the object's code and corner under each of the rule's symmetries."""
        cycle, box = self.occurrence.cycle, self.box()
        shapes = _views(cycle, self.age % cycle.period)
        return [
            (shape, min(x, far_x), min(y, far_y))
            for shape, transform in zip(shapes, symmetries(cycle.rule), strict=True)
            for (x, y), (far_x, far_y) in [
                (transform(box.x, box.y), transform(box.right - 1, box.bottom - 1))
            ]
        ]


class Collision(NamedTuple):
    """Two objects at the moment when they first come near each other."""

    side: int  # the number of the second object's orientation
    lane: int
    timing: int
    participants: tuple[_Participant, _Participant]
    key: str  # equal for collisions that differ only by a symmetry, a swap or a delay

    def shapes(self) -> tuple[Shape, Shape]:
        """Return the two objects shortly before they meet, with their joint corner at 0,0."""
        one, other = (participant.cells(-_RUN_UP) for participant in self.participants)
        left, top = bounds(one | other)[:2]
        return moved(one, -left, -top), moved(other, -left, -top)

    def board(self, rule: Rule) -> Board:
        return Board(cells_of(frozenset.union(*self.shapes())), rule)


class Product(NamedTuple):
    """The board at the generation when a collision is over, and the objects that it leaves."""

    board: Board
    objects: Census | None  # None if it was not seen to settle


def colliding_object(board: Board) -> Cycle:
    """Return the cycle of the board's pattern, or refuse it if it cannot be in a collision."""
    board = without_marks(replace(board, edges=None, generation=0))
    rule, box = board.rule, board.cells.bounds
    if rule.fills_emptiness or rule.alternates or is_slanted(rule) or board.marks:
        raise Refusal(
            "Collision tables need a square grid without walls, on which empty space stays empty."
        )
    if box and (board.population > MAX_CELLS or box.span > MAX_SPAN):
        raise TooLarge(
            "An object in a collision may have at most %(cells)s cells, and be %(span)s across.",
            cells=MAX_CELLS,
            span=MAX_SPAN,
        )
    cycle = find_cycle(shape_of(board.cells), board, MAX_PERIOD) if box else None
    if not cycle or cycle.is_gun:
        raise Refusal(
            "Each object must be a still life, an oscillator or a spaceship under %(rule)s, "
            "with a period of at most %(most)s.",
            rule=rule.notation[:40],
            most=MAX_PERIOD,
        )
    return cycle


def approaches(first: Cycle, second: Cycle) -> dict[int, list[Cycle]]:
    """Group the second object's turns and flips by the angle at which the two objects meet.

    The angle is in degrees between their directions of travel, and is 0 if either does not move.
    """
    found: dict[int, dict[frozenset[Shape], Cycle]] = {}
    for transform in symmetries(second.rule):
        transformed = _transformed(second, transform)
        if any(_relative_motion(first, transformed)):
            (ax, ay), (bx, by) = first.displacement, transformed.displacement
            angle = round(abs(math.degrees(math.atan2(ax * by - ay * bx, ax * bx + ay * by))))
            phases = frozenset(map(at_origin, transformed.phases))
            found.setdefault(angle, {}).setdefault(phases, transformed)
    if not found:
        raise Refusal("These two can never meet. Choose a spaceship for at least one of them.")
    return {angle: list(found[angle].values()) for angle in sorted(found)}


def _transformed(cycle: Cycle, transform: Transform) -> Cycle:
    phases = [
        frozenset((*transform(x, y), state) for x, y, state in cells) for cells in cycle.phases
    ]
    left, top = bounds(phases[0])[:2]
    phases = [moved(cells, -left, -top) for cells in phases]
    return replace(cycle, phases=tuple(phases), displacement=transform(*cycle.displacement))


def _relative_motion(first: Cycle, second: Cycle) -> Point:
    """Return how far the second object moves relative to the first, in period × period steps."""
    (ax, ay), (bx, by) = first.displacement, second.displacement
    return bx * first.period - ax * second.period, by * first.period - ay * second.period


def collisions(first: Cycle, seconds: list[Cycle]) -> list[Collision]:
    """List each lane and timing in which the two objects come near. Some of these still miss."""
    found, keys = [], set()
    for side, (second, along, offset) in enumerate(_sides(first, seconds)):
        for lane, timing, one, other in _meetings(first, second, along, offset):
            key = _key(one, other)
            keys.add(key)
            if len(keys) > MAX_COLLISIONS:
                raise TooLarge(
                    "These two can meet in more than %(most)s ways, which is too many for a "
                    "table. Choose smaller objects, or shorter periods.",
                    most=MAX_COLLISIONS,
                )
            found.append(Collision(side, lane, timing, (one, other), key))
    return found


def _key(one: _Participant, other: _Participant) -> str:
    pairs = map(sorted, zip(one.views(), other.views(), strict=True))
    return str(min((a, b, bx - ax, by - ay) for (a, ax, ay), (b, bx, by) in pairs))


def _sides(first: Cycle, seconds: list[Cycle]) -> Iterator[tuple[Cycle, int, int]]:
    """Yield each orientation with the axis of approach, and each offset that no timing covers."""
    for second in seconds:
        closing = _relative_motion(first, second)
        along = int(abs(closing[1]) >= abs(closing[0]))
        for offset in range(math.gcd(first.displacement[along], second.displacement[along])):
            yield second, along, offset


@memoized(32)
def _boxes(cycle: Cycle) -> list[Box]:
    return list(map(bounds, cycle.phases))


@memoized(256)
def _views(cycle: Cycle, phase: int) -> list[str]:
    return [canonical([cycle.phases[phase]], [transform]) for transform in symmetries(cycle.rule)]


def _extent(cycle: Cycle, axis: int) -> tuple[float, float]:
    """Return the interval that an object covers on an axis, to a viewer who moves with it."""
    pace = cycle.displacement[axis] / cycle.period
    spans = [(box[axis] - n * pace, box[axis + 2]) for n, box in enumerate(_boxes(cycle))]
    return min(start for start, _ in spans), max(start + length for start, length in spans)


def _meetings(
    first: Cycle, second: Cycle, along: int, offset: int
) -> Iterator[tuple[int, int, _Participant, _Participant]]:
    """Yield each lane and timing, with both objects when they first have a neighbour in common."""
    near = 2 * first.rule.neighbourhood.reach
    closing = _relative_motion(first, second)
    timings = abs(closing[along]) // math.gcd(first.displacement[along], second.displacement[along])
    paces = [cells / (first.period * second.period) for cells in closing]
    # How far the second must be from the first, on each axis, for the two to be near.
    ranges = [
        (low - far - near, high - close + near)
        for axis in (0, 1)
        for (low, high), (close, far) in [(_extent(first, axis), _extent(second, axis))]
    ]
    one, across = _Participant(Occurrence(first, 0, 0), 0), 1 - along
    for timing in range(timings):
        ahead = [timing * cells / second.period for cells in second.displacement]
        begin, end = sorted((at - ahead[along] - offset) / paces[along] for at in ranges[along])
        lanes = [
            at - ahead[across] - t * paces[across] for at in ranges[across] for t in (begin, end)
        ]
        for lane in range(math.floor(min(lanes)), math.ceil(max(lanes)) + 1):
            budget.tick()
            place = (lane, offset) if along else (offset, lane)
            other = _Participant(Occurrence(second, *place), timing)
            for now in range(math.floor(begin), math.ceil(end) + 1):
                if (one.box(now).grown(near) & other.box(now)).area:
                    yield lane, timing, one._replace(age=now), other._replace(age=timing + now)
                    break


def product_of(collision: Collision, rule: Rule) -> Product | None:
    """Run a collision and return what it leaves, or None if the two objects miss."""
    background, placed = (Board(cells_of(shape), rule) for shape in collision.shapes())
    both = collision.board(rule)
    found = outcome(background, placed, both, _EFFORT)
    if found.kind == "misses":
        return None
    end = advance(both, found.generation)
    if found.kind not in ("eaten", "eats", "removes", "recovers", "vanish", "makes"):
        return Product(end, None)
    # Ships that have only just formed may still be too close to tell apart.
    return Product(end, finish(census(advance(end, 64))))
