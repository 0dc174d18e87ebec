"""Proof that a plane has settled, by taking it apart into *heaps*.

The cells of some generations are laid over each other as a trace. Parts of the trace that share
no neighbour cannot have affected each other. If each such heap ends as it began, wherever
that is, and no two will ever meet, they all repeat for ever.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...cells.leaves import LEAF_LEVEL, SIDE, Integers, Words
from ..bitwise.tiled import PARITY, QUEUED, TILES, Plane, top
from ..compiler import inline, kernel
from ..hashing import mixed
from ..simd import LANES, bit_count, load, lowest_bit, store

SETTLED, RESTLESS, COLLIDING = range(3)
MOST_CELLS = 1 << 16

_MOST_TRACED = 1 << 18  # cells in one heap's trace
_REACH = 2
_LEFT, _TOP, _RIGHT, _BOTTOM, _DX, _DY = range(6)
_ONE = np.uint64(1)
_ROW = np.uint64((1 << 2 * _REACH + 1) - 1)


class Trace(NamedTuple):
    first: Words  # [tile, row], of the generation with which it began
    all: Words
    tiles: Integers  # one number: how many of those are in use
    found: NDArray[np.int32]  # the tile, column and row of each cell in one heap's trace
    earlier: Integers  # the x and y of its cells in the first generation
    courses: Integers  # [heap] -> see _LEFT and those after it

    @classmethod
    def of(cls, plane: Plane) -> "Trace":
        first, whole = np.empty((2, len(plane.rows), SIDE), np.uint64)
        found = np.empty((_MOST_TRACED, 3), np.int32)
        earlier, courses = (np.empty((MOST_CELLS, n), np.int64) for n in (2, 6))
        return cls(first, whole, np.zeros(1, np.int64), found, earlier, courses)


class Heaps(NamedTuple):
    digests: Words  # the same wherever a heap lies, and under each of the `turns`
    ends: Integers  # those of heap n lie in `cells` from ends[n] to ends[n + 1]
    cells: Integers  # x, y
    total: Integers  # one number
    turns: Integers  # [turn] -> where it takes 1,0 and where 0,1

    @classmethod
    def under(cls, turns: Integers) -> "Heaps":
        room = 2 * MOST_CELLS
        ends, cells = np.zeros(room + 1, np.int64), np.empty((room, 2), np.int64)
        return cls(np.empty(room, np.uint64), ends, cells, np.zeros(1, np.int64), turns)


@inline
def has_room(heaps: Heaps) -> bool:
    return bool(heaps.ends[heaps.total[0]] <= MOST_CELLS)


@kernel
def begin_trace(plane: Plane, trace: Trace) -> None:
    """With both buffers, as a tile that is not stepped shows them by turns."""
    trace.tiles[0] = plane.state[TILES]
    for tile in range(plane.state[TILES]):
        now, before = top(tile, plane.state[PARITY]), top(tile, 1 - plane.state[PARITY])
        for y in range(0, SIDE, LANES):
            cells = load(plane.rows, now + y)
            store(trace.first, tile * SIDE + y, cells)
            store(trace.all, tile * SIDE + y, cells | load(plane.rows, before + y))


@kernel
def extend_trace(plane: Plane, trace: Trace) -> None:
    """After one generation. Every tile that it changed is in the queue."""
    for tile in range(trace.tiles[0], plane.state[TILES]):
        trace.first[tile] = 0
        trace.all[tile] = 0
    trace.tiles[0], parity = plane.state[TILES], plane.state[PARITY]
    for turn in range(plane.state[QUEUED]):
        tile = plane.queue[parity, turn]
        for y in range(0, SIDE, LANES):
            at = tile * SIDE + y
            store(trace.all, at, load(trace.all, at) | load(plane.rows, top(tile, parity) + y))


@kernel
def take_apart(plane: Plane, trace: Trace, heaps: Heaps) -> int:
    """Use the trace up, and if the plane has settled add its heaps to the others."""
    first = heap = heaps.total[0]
    for tile in range(1, plane.state[TILES]):
        for y in range(SIDE):
            while trace.all[tile, y]:
                size = _flood(plane, trace, tile, y)
                is_too_many = heap - first == MOST_CELLS
                if is_too_many or not _repeats(plane, trace, size, heaps, heap, heap - first):
                    return RESTLESS
                heap += heaps.ends[heap + 1] > heaps.ends[heap]
    for ship in range(heap - first):
        if trace.courses[ship, _DX] or trace.courses[ship, _DY]:
            for other in range(heap - first):
                if _may_meet(trace.courses[ship], trace.courses[other]):
                    return COLLIDING
    heaps.total[0] = heap
    return SETTLED


@inline
def _flood(plane: Plane, trace: Trace, tile: int, y: int) -> int:
    """Move the heap of the row's first cell from `all` to `found`, and count its cells."""
    word = trace.all[tile, y]
    size, searched = _take(trace, 0, tile, y, word & ~(word - _ONE)), 0
    while searched < size <= _MOST_TRACED - 25:
        tile, x, y = trace.found[searched, 0], trace.found[searched, 1], trace.found[searched, 2]
        searched += 1
        for row in range(y - _REACH, y + _REACH + 1):
            middle, row, left = 4 + 3 * (row >> LEAF_LEVEL), row % SIDE, x - _REACH
            if left < 0:
                west = plane.near[tile, middle - 1]
                size = _take(trace, size, west, row, _ROW << np.uint64(SIDE + left))
            if x + _REACH >= SIDE:
                east = plane.near[tile, middle + 1]
                size = _take(trace, size, east, row, _ROW >> np.uint64(SIDE - left))
            near = _ROW << np.uint64(left) if left >= 0 else _ROW >> np.uint64(-left)
            size = _take(trace, size, plane.near[tile, middle], row, near)
    return size


@inline
def _take(trace: Trace, size: int, tile: int, y: int, columns: np.uint64) -> int:
    taken = trace.all[tile, y] & columns
    trace.all[tile, y] ^= taken
    while taken:
        trace.found[size, 0], trace.found[size, 1] = tile, lowest_bit(taken)
        trace.found[size, 2] = y
        size += 1
        taken &= taken - _ONE
    return size


@inline
def _repeats(plane: Plane, trace: Trace, size: int, heaps: Heaps, heap: int, number: int) -> bool:
    """Whether the heap that has been found ends as it began. Notes its cells and its course."""
    cells, course = heaps.cells[heaps.ends[heap] :], trace.courses[number]
    if size > _MOST_TRACED - 25:
        return False
    before = after = 0
    course[_LEFT] = course[_TOP] = 1 << 40
    course[_RIGHT] = course[_BOTTOM] = -(1 << 40)
    words = plane.rows[:, plane.state[PARITY]]
    for n in range(size):
        tile, column, row = trace.found[n, 0], trace.found[n, 1], trace.found[n, 2]
        x, y = plane.places[tile, 0] * SIDE + column, plane.places[tile, 1] * SIDE + row
        course[_LEFT], course[_RIGHT] = min(course[_LEFT], x), max(course[_RIGHT], x)
        course[_TOP], course[_BOTTOM] = min(course[_TOP], y), max(course[_BOTTOM], y)
        if before == MOST_CELLS or after == len(cells):
            return False
        trace.earlier[before, 0], trace.earlier[before, 1] = x, y
        cells[after, 0], cells[after, 1] = x, y
        before += bit_count(trace.first[tile, row] >> np.uint64(column) & _ONE)
        after += bit_count(words[tile, top(0, 0) + row] >> np.uint64(column) & _ONE)
    heaps.ends[heap + 1] = heaps.ends[heap] + after
    if before != after or not after:
        return before == after
    earlier, cells, identity = trace.earlier[:before], cells[:after], heaps.turns[0]
    digest = _digest(cells, identity)
    if digest != _digest(earlier, identity):
        return False
    for turn in range(1, len(heaps.turns)):
        digest = min(digest, _digest(cells, heaps.turns[turn]))
    heaps.digests[heap] = digest
    course[_DX] = (_total(cells, 0) - _total(earlier, 0)) // after
    course[_DY] = (_total(cells, 1) - _total(earlier, 1)) // after
    return True


@kernel
def _digest(cells: Integers, turn: Integers) -> np.uint64:
    """Of the cells in any order, as seen from their centre of mass."""
    count, across, down, digest = len(cells), _total(cells, 0), _total(cells, 1), np.uint64(0)
    for n in range(count):
        x, y = count * cells[n, 0] - across, count * cells[n, 1] - down
        x, y = turn[0] * x + turn[2] * y, turn[1] * x + turn[3] * y
        digest += mixed(mixed(np.uint64(0), x, count), y, count)
    return digest


@inline
def _total(cells: Integers, axis: int) -> int:
    total = 0
    for n in range(len(cells)):
        total += cells[n, axis]
    return total


@inline
def _may_meet(one: Integers, other: Integers) -> bool:
    """Whether the boxes of two traces come within reach, when they have moved on once or more."""
    if one[_DX] == other[_DX] and one[_DY] == other[_DY]:
        return False
    soonest, latest = 1, 1 << 60
    for axis in range(2):
        speed = one[_DX + axis] - other[_DX + axis]
        least = other[_LEFT + axis] - one[_RIGHT + axis] - _REACH
        most = other[_RIGHT + axis] - one[_LEFT + axis] + _REACH
        if speed < 0:
            speed, least, most = -speed, -most, -least
        if speed:
            soonest, latest = max(soonest, -(-least // speed)), min(latest, most // speed)
        elif not least <= 0 <= most:
            return False
    return soonest <= latest
