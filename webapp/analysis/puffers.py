"""Prove that a steadily growing pattern is a puffer or a rake.

Its engine is the part that a census cannot explain. A far jump takes the engine away from whatever
else the pattern began with. There the engine and a long stretch of its trail must return, further
on, and the objects that leave that stretch in one period must account for all the growth.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ..life import Board, advance
from ..life.box import Box, Point
from ..life.stepping import CountedRun
from .census import Census, Occurrence, census_during_search
from .identify_result import Identity, span_of
from .moving_objects import MovingObject
from .periodic_objects import Cycle
from .runner import Steps
from .shapes import Shape, bounds, cells_of, clusters, moved, shape_of

_MAX_ROUNDS = 8  # the cells' period may be up to this many times the population's
_CUTS = 3  # tries at cutting the trail, each further back, to fall between objects
_SLICES_PER_STEP = 4  # slices of an engine's work between two reports of progress
_SLACK = 32  # cells between a cut and the objects that are counted


def puffer(
    board: Board, far: Board, objects: Census, age: int, growth: tuple[int, int]
) -> Steps[Identity | None]:
    """Identify a puffer or a rake, or return None if the pattern is not proved to be one.

    `objects` is the board's census, and `growth` is the gain and period that hold up to `far`.
    """
    gain, growth_period = growth
    engine = yield from _engine(board, objects.unidentified, age, growth_period)
    if not engine:
        return None
    (dx, dy), elapsed = engine.shift, far.generation - board.generation
    head = engine.box.moved(dx * elapsed // engine.period, dy * elapsed // engine.period)
    if board.extent and (head & board.extent).area:  # something may yet lie in its way
        return None
    # The engine's sparks die within the distance travelled, or the growth would not yet be steady.
    wake = _SLACK + age * max(abs(dx), abs(dy)) // engine.period
    for cut in range(_CUTS):
        # The unidentified cells may be a small part of a convoy as wide as the pattern.
        stretch = head.grown(wake + cut * (span_of(board) + 1))
        returned = yield from _find_return(far, engine._replace(box=stretch), age)
        if not returned:
            return None
        output = yield from _output(far, returned, age)
        cells = sum(_mean_population(o.cycle, returned.period) for o in output)
        is_all = cells * growth_period == gain * returned.period
        if is_all and _output_survives(output, far, returned, elapsed // 2):
            kind = "rake" if all(o.is_spaceship for o in output) else "puffer"
            emitted = Census(output)
            return Identity(kind, age, returned.period, returned.shift, objects=emitted)
    return None


def _engine(
    board: Board, unidentified: Shape, age: int, growth_period: int
) -> Steps[MovingObject | None]:
    """Find the engine: the unidentified cells that change and then reappear elsewhere."""
    cells = shape_of(board.cells)
    engine = unidentified - shape_of(advance(board, math.lcm(growth_period, 12)).cells)
    if not engine:
        return None
    places = {(x, y) for x, y, _ in cells}
    around = {(x + i, y + j) for x, y, _ in engine for i in (-1, 0, 1) for j in (-1, 0, 1)}
    empty = around - places
    x0, y0, _ = min(engine)
    later = board
    for period in range(growth_period, growth_period * _MAX_ROUNDS + 1, growth_period):
        later = advance(later, growth_period)
        light = period * board.rule.neighbourhood.reach
        cells = shape_of(later.cells & bounds(engine).grown(light + 1))
        places = {(x, y) for x, y, _ in cells}
        for dx, dy in sorted((x - x0, y - y0) for x, y in places):
            if (
                (dx or dy)
                and all((x + dx, y + dy, state) in cells for x, y, state in engine)
                and not any((x + dx, y + dy) in places for x, y in empty)
                and _holds(advance(later, period), moved(engine, 2 * dx, 2 * dy))
            ):
                return MovingObject(bounds(engine), (dx, dy), period, leaves_trail=True)
        yield age
    return None


def _holds(board: Board, shape: Shape) -> bool:
    return shape <= shape_of(board.cells & bounds(shape))


def _find_return(far: Board, engine: MovingObject, age: int) -> Steps[MovingObject | None]:
    """Find the least period after which everything in the engine's moving box is the same."""
    before = far.cells & engine.box
    for period, (dx, dy) in _possible_periods(engine):
        light = period * far.rule.neighbourhood.reach
        after = engine.box.moved(dx, dy)
        near = replace(far, cells=far.cells & after.grown(light))
        run = CountedRun(near)
        while near.generation < far.generation + period:
            near = run.towards(far.generation + period, _SLICES_PER_STEP)
            yield age
        if near.cells & after == before.moved(dx, dy):
            return engine._replace(shift=(dx, dy), period=period)
    return None


def _possible_periods(engine: MovingObject) -> Iterator[tuple[int, Point]]:
    """Yield the periods that the engine may have at its speed, each with its displacement."""
    (dx, dy), seen = engine.shift, engine.period
    for period in range(1, _MAX_ROUNDS * seen + 1):
        is_related = not (seen % period and period % seen)
        if is_related and not (dx * period % seen or dy * period % seen):
            yield period, (dx * period // seen, dy * period // seen)


def _output(far: Board, engine: MovingObject, age: int) -> Steps[list[Occurrence]]:
    """Return the objects that have left the engine's box in the last period."""
    box, (dx, dy), period, _ = engine
    stride = max(abs(dx), abs(dy)) + period * far.rule.neighbourhood.reach
    outer, inner = box.grown(stride + _SLACK), box.grown(-_SLACK)
    ring = _without_cut_pieces(shape_of((far.cells & outer) - inner), outer, inner)
    objects = yield from census_during_search(replace(far, cells=cells_of(ring)), age)
    earlier = box.moved(-dx, -dy)
    return [
        o
        for o in objects.occurrences
        if not box.holds(*o.box[:2]) and earlier.holds(*bounds(o.cells(-period))[:2])
    ]


def _without_cut_pieces(ring: Shape, outer: Box, inner: Box) -> Shape:
    """Drop the clusters that touch either border of the ring, since they may have been cut."""
    outer, inner = outer.grown(-1), inner.grown(1)
    return frozenset().union(
        *(
            piece
            for piece in clusters(ring, 1)
            if all(outer.holds(x, y) and not inner.holds(x, y) for x, y, _ in piece)
        )
    )


def _mean_population(cycle: Cycle, stride: int) -> Fraction:
    """Return the mean population of a row of copies, each `stride` generations older."""
    phases = cycle.phases[:: math.gcd(stride, cycle.period)]
    return Fraction(sum(map(len, phases)), len(phases))


def _output_survives(
    output: list[Occurrence], far: Board, engine: MovingObject, generations: int
) -> bool:
    """Return whether objects emitted that long ago are still there, undisturbed."""
    periods, (dx, dy) = generations // engine.period, engine.shift
    return all(
        _holds(far, moved(o.cells(periods * engine.period), -periods * dx, -periods * dy))
        for o in output
    )
