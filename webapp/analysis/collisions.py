"""Every way in which two objects can run into each other.

The first is held still in space and time. The second is moved sideways, which gives the lane,
and run ahead, which gives the timing. Each repeats itself, so after some number of timings
the same meetings come round again.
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
MAX_COLLISIONS = 1500  # in one table, duplicates apart

_RUN_UP = 12  # generations before the two come near, so that they are seen to approach
_EFFORT = 5 * SECOND  # for one collision


class _Participant(NamedTuple):
    """An object some generations on."""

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
        """Its shape and its corner, after each of the rule's symmetries."""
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
    side: int  # which way round the second object is
    lane: int
    timing: int
    participants: tuple[_Participant, _Participant]
    key: str  # the same if only a symmetry, a swap of the two or a shift in time tells them apart

    def shapes(self) -> tuple[Shape, Shape]:
        """The two on their way, with their corner at 0,0."""
        one, other = (participant.cells(-_RUN_UP) for participant in self.participants)
        left, top = bounds(one | other)[:2]
        return moved(one, -left, -top), moved(other, -left, -top)

    def board(self, rule: Rule) -> Board:
        return Board(cells_of(frozenset.union(*self.shapes())), rule)


class Product(NamedTuple):
    """All that a collision leaves, at the generation from which that is so."""

    board: Board
    objects: Census | None  # unless it was not seen to settle


def colliding_object(board: Board) -> Cycle:
    """The pattern as one of the two objects."""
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
    """The second object's orientations, by the degrees between the headings: 0 if one is still."""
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
    """How far the second moves as seen from the first, in the product of their periods."""
    (ax, ay), (bx, by) = first.displacement, second.displacement
    return bx * first.period - ax * second.period, by * first.period - ay * second.period


def collisions(first: Cycle, seconds: list[Cycle]) -> list[Collision]:
    """All in which the two come near enough to matter, though some of these still miss."""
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
    """With the axis along which they close, and an offset on it that no timing can make up for."""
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
    """The room that it needs, as seen by someone who keeps pace with it."""
    pace = cycle.displacement[axis] / cycle.period
    spans = [(box[axis] - n * pace, box[axis + 2]) for n, box in enumerate(_boxes(cycle))]
    return min(start for start, _ in spans), max(start + length for start, length in spans)


def _meetings(
    first: Cycle, second: Cycle, along: int, offset: int
) -> Iterator[tuple[int, int, _Participant, _Participant]]:
    """Each lane and timing, with the two when their boxes first come within reach of one cell."""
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
    """None if they miss."""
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
