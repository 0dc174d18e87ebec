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
from .census import Census, Sighting, census
from .effort import SECOND
from .interactions import outcome
from .orbits import Orbit, orbit_of
from .rule_symmetry import Turn, symmetries
from .runner import finish
from .shapes import Shape, at_origin, bounds, canonical, cells_of, moved, shape_of
from .walls import unmarked

MAX_CELLS = 60
MAX_SPAN = 24
MAX_PERIOD = 30
MAX_COLLISIONS = 1500  # in one table, duplicates apart

_RUN_UP = 12  # generations before the two come near, so that they are seen to approach
_EFFORT = 5 * SECOND  # for one collision


class _Flight(NamedTuple):
    """An object some generations on."""

    sighting: Sighting
    age: int

    def cells(self, later: int = 0) -> Shape:
        return self.sighting.cells(self.age + later)

    def box(self, later: int = 0) -> Box:
        orbit, x, y = self.sighting
        periods, phase = divmod(self.age + later, orbit.period)
        dx, dy = orbit.displacement
        return _boxes(orbit)[phase].moved(x + periods * dx, y + periods * dy)

    def views(self) -> list[tuple[str, int, int]]:
        """Its shape and its corner, after each of the rule's symmetries."""
        orbit, box = self.sighting.orbit, self.box()
        shapes = _views(orbit, self.age % orbit.period)
        return [
            (shape, min(x, far_x), min(y, far_y))
            for shape, turn in zip(shapes, symmetries(orbit.rule), strict=True)
            for (x, y), (far_x, far_y) in [
                (turn(box.x, box.y), turn(box.right - 1, box.bottom - 1))
            ]
        ]


class Collision(NamedTuple):
    side: int  # which way round the second object is
    lane: int
    timing: int
    flights: tuple[_Flight, _Flight]
    key: str  # the same if only a symmetry, a swap of the two or a shift in time tells them apart

    def shapes(self) -> tuple[Shape, Shape]:
        """The two on their way, with their corner at 0,0."""
        one, other = (flight.cells(-_RUN_UP) for flight in self.flights)
        left, top = bounds(one | other)[:2]
        return moved(one, -left, -top), moved(other, -left, -top)

    def board(self, rule: Rule) -> Board:
        return Board(cells_of(frozenset.union(*self.shapes())), rule)


class Product(NamedTuple):
    """All that a collision leaves, at the generation from which that is so."""

    board: Board
    objects: Census | None  # unless it was not seen to settle


def projectile(board: Board) -> Orbit:
    """The pattern as one of the two objects."""
    board = unmarked(replace(board, edges=None, generation=0))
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
    orbit = orbit_of(shape_of(board.cells), board, MAX_PERIOD) if box else None
    if not orbit or orbit.is_gun:
        raise Refusal(
            "Each object must be a still life, an oscillator or a spaceship under %(rule)s, "
            "with a period of at most %(most)s.",
            rule=rule.notation[:40],
            most=MAX_PERIOD,
        )
    return orbit


def approaches(first: Orbit, second: Orbit) -> dict[int, list[Orbit]]:
    """The second object's orientations, by the degrees between the headings: 0 if one is still."""
    found: dict[int, dict[frozenset[Shape], Orbit]] = {}
    for turn in symmetries(second.rule):
        turned = _turned(second, turn)
        if any(_closing(first, turned)):
            (ax, ay), (bx, by) = first.displacement, turned.displacement
            angle = round(abs(math.degrees(math.atan2(ax * by - ay * bx, ax * bx + ay * by))))
            phases = frozenset(map(at_origin, turned.phases))
            found.setdefault(angle, {}).setdefault(phases, turned)
    if not found:
        raise Refusal("These two can never meet. Choose a spaceship for at least one of them.")
    return {angle: list(found[angle].values()) for angle in sorted(found)}


def _turned(orbit: Orbit, turn: Turn) -> Orbit:
    phases = [frozenset((*turn(x, y), state) for x, y, state in cells) for cells in orbit.phases]
    left, top = bounds(phases[0])[:2]
    phases = [moved(cells, -left, -top) for cells in phases]
    return replace(orbit, phases=tuple(phases), displacement=turn(*orbit.displacement))


def _closing(first: Orbit, second: Orbit) -> Point:
    """How far the second moves as seen from the first, in the product of their periods."""
    (ax, ay), (bx, by) = first.displacement, second.displacement
    return bx * first.period - ax * second.period, by * first.period - ay * second.period


def collisions(first: Orbit, seconds: list[Orbit]) -> list[Collision]:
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


def _key(one: _Flight, other: _Flight) -> str:
    pairs = map(sorted, zip(one.views(), other.views(), strict=True))
    return str(min((a, b, bx - ax, by - ay) for (a, ax, ay), (b, bx, by) in pairs))


def _sides(first: Orbit, seconds: list[Orbit]) -> Iterator[tuple[Orbit, int, int]]:
    """With the axis along which they close, and an offset on it that no timing can make up for."""
    for second in seconds:
        closing = _closing(first, second)
        along = int(abs(closing[1]) >= abs(closing[0]))
        for offset in range(math.gcd(first.displacement[along], second.displacement[along])):
            yield second, along, offset


@memoized(32)
def _boxes(orbit: Orbit) -> list[Box]:
    return list(map(bounds, orbit.phases))


@memoized(256)
def _views(orbit: Orbit, phase: int) -> list[str]:
    return [canonical([orbit.phases[phase]], [turn]) for turn in symmetries(orbit.rule)]


def _extent(orbit: Orbit, axis: int) -> tuple[float, float]:
    """The room that it needs, as seen by someone who keeps pace with it."""
    pace = orbit.displacement[axis] / orbit.period
    spans = [(box[axis] - n * pace, box[axis + 2]) for n, box in enumerate(_boxes(orbit))]
    return min(start for start, _ in spans), max(start + length for start, length in spans)


def _meetings(
    first: Orbit, second: Orbit, along: int, offset: int
) -> Iterator[tuple[int, int, _Flight, _Flight]]:
    """Each lane and timing, with the two when their boxes first come within reach of one cell."""
    near = 2 * first.rule.neighbourhood.reach
    closing = _closing(first, second)
    timings = abs(closing[along]) // math.gcd(first.displacement[along], second.displacement[along])
    paces = [cells / (first.period * second.period) for cells in closing]
    # How far the second must be from the first, on each axis, for the two to be near.
    ranges = [
        (low - far - near, high - close + near)
        for axis in (0, 1)
        for (low, high), (close, far) in [(_extent(first, axis), _extent(second, axis))]
    ]
    one, across = _Flight(Sighting(first, 0, 0), 0), 1 - along
    for timing in range(timings):
        ahead = [timing * cells / second.period for cells in second.displacement]
        begin, end = sorted((at - ahead[along] - offset) / paces[along] for at in ranges[along])
        lanes = [
            at - ahead[across] - t * paces[across] for at in ranges[across] for t in (begin, end)
        ]
        for lane in range(math.floor(min(lanes)), math.ceil(max(lanes)) + 1):
            budget.tick()
            place = (lane, offset) if along else (offset, lane)
            other = _Flight(Sighting(second, *place), timing)
            for now in range(math.floor(begin), math.ceil(end) + 1):
                if (one.box(now).grown(near) & other.box(now)).area:
                    yield lane, timing, one._replace(age=now), other._replace(age=timing + now)
                    break


def product_of(collision: Collision, rule: Rule) -> Product | None:
    """None if they miss."""
    ground, guest = (Board(cells_of(shape), rule) for shape in collision.shapes())
    both = collision.board(rule)
    found = outcome(ground, guest, both, _EFFORT)
    if found.kind == "misses":
        return None
    end = advance(both, found.generation)
    if found.kind not in ("eaten", "eats", "removes", "recovers", "vanish", "makes"):
        return Product(end, None)
    # Ships that have only just formed may still be too close to tell apart.
    return Product(end, finish(census(advance(end, 64))))
