"""Prove that a soup has stabilised, by splitting it into clusters that never interact.

The envelope is every cell that was alive during some generations. Parts of it that share no
neighbour cannot have affected each other. If each such cluster ends in the shape in which it began,
and no two will ever collide, they all repeat for ever.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...cells.leaves import LEAF_LEVEL, SIDE, Integers, Words
from ..bitwise.tiled import PARITY, QUEUED, TILES, Plane, offset
from ..compiler import inline, kernel
from ..hashing import mix
from ..simd import LANES, bit_count, load, lowest_bit, store

SETTLED, NOT_PERIODIC, COLLIDING = range(3)
MAX_CELLS = 1 << 16

_MAX_ENVELOPE = 1 << 18
_REACH = 2
_LEFT, _TOP, _RIGHT, _BOTTOM, _DX, _DY = range(6)
_ONE = np.uint64(1)
_ROW = np.uint64((1 << 2 * _REACH + 1) - 1)


class Envelope(NamedTuple):
    first: Words  # [tile, row] -> the cells of the first generation
    all: Words
    tiles: Integers  # one number: how many tiles are in use
    found: NDArray[np.int32]  # the tile, column and row of each cell in the current cluster
    earlier: Integers  # the x and y of its cells in the first generation
    paths: Integers  # [cluster] -> its bounding box and displacement, _LEFT to _DY

    @classmethod
    def of(cls, plane: Plane) -> "Envelope":
        first, whole = np.empty((2, len(plane.rows), SIDE), np.uint64)
        found = np.empty((_MAX_ENVELOPE, 3), np.int32)
        earlier, paths = (np.empty((MAX_CELLS, n), np.int64) for n in (2, 6))
        return cls(first, whole, np.zeros(1, np.int64), found, earlier, paths)


class Clusters(NamedTuple):
    digests: Words  # a hash of each cluster that ignores its position and orientation
    ends: Integers  # cluster n's cells are cells[ends[n] : ends[n + 1]]
    cells: Integers  # x, y
    total: Integers  # one number: how many clusters there are
    symmetries: Integers  # [symmetry] -> the images of (1, 0) and (0, 1)

    @classmethod
    def allocate(cls, symmetries: Integers) -> "Clusters":
        room = 2 * MAX_CELLS
        ends, cells = np.zeros(room + 1, np.int64), np.empty((room, 2), np.int64)
        return cls(np.empty(room, np.uint64), ends, cells, np.zeros(1, np.int64), symmetries)


@inline
def has_room(clusters: Clusters) -> bool:
    return bool(clusters.ends[clusters.total[0]] <= MAX_CELLS)


@kernel
def begin_envelope(plane: Plane, envelope: Envelope) -> None:
    """Start an envelope from both buffers, since tiles that are not stepped show both."""
    envelope.tiles[0] = plane.state[TILES]
    for tile in range(plane.state[TILES]):
        now, before = offset(tile, plane.state[PARITY]), offset(tile, 1 - plane.state[PARITY])
        for y in range(0, SIDE, LANES):
            cells = load(plane.rows, now + y)
            store(envelope.first, tile * SIDE + y, cells)
            store(envelope.all, tile * SIDE + y, cells | load(plane.rows, before + y))


@kernel
def extend_envelope(plane: Plane, envelope: Envelope) -> None:
    """Add the latest generation to the envelope. Only the queued tiles can have changed."""
    for tile in range(envelope.tiles[0], plane.state[TILES]):
        envelope.first[tile] = 0
        envelope.all[tile] = 0
    envelope.tiles[0], parity = plane.state[TILES], plane.state[PARITY]
    for index in range(plane.state[QUEUED]):
        tile = plane.queue[parity, index]
        for y in range(0, SIDE, LANES):
            at, cells = tile * SIDE + y, load(plane.rows, offset(tile, parity) + y)
            store(envelope.all, at, load(envelope.all, at) | cells)


@kernel
def split_clusters(plane: Plane, envelope: Envelope, clusters: Clusters) -> int:
    """Empty the envelope cluster by cluster, and keep the clusters if the soup has settled."""
    first = cluster = clusters.total[0]
    for tile in range(1, plane.state[TILES]):
        for y in range(SIDE):
            while envelope.all[tile, y]:
                size = _flood_fill(plane, envelope, tile, y)
                n = cluster - first
                if n == MAX_CELLS or not _repeats(plane, envelope, size, clusters, cluster, n):
                    return NOT_PERIODIC
                cluster += clusters.ends[cluster + 1] > clusters.ends[cluster]
    for ship in range(cluster - first):
        if envelope.paths[ship, _DX] or envelope.paths[ship, _DY]:
            for other in range(cluster - first):
                if _may_collide(envelope.paths[ship], envelope.paths[other]):
                    return COLLIDING
    clusters.total[0] = cluster
    return SETTLED


@inline
def _flood_fill(plane: Plane, envelope: Envelope, tile: int, y: int) -> int:
    """Move the cluster of the row's first cell from `all` to `found`, and return its size."""
    word, found = envelope.all[tile, y], envelope.found
    size, searched = _take(envelope, 0, tile, y, word & ~(word - _ONE)), 0
    while searched < size <= _MAX_ENVELOPE - 25:
        tile, x, y = found[searched, 0], found[searched, 1], found[searched, 2]
        searched += 1
        for row in range(y - _REACH, y + _REACH + 1):
            middle, row, left = 4 + 3 * (row >> LEAF_LEVEL), row % SIDE, x - _REACH
            if left < 0:
                west = plane.near[tile, middle - 1]
                size = _take(envelope, size, west, row, _ROW << np.uint64(SIDE + left))
            if x + _REACH >= SIDE:
                east = plane.near[tile, middle + 1]
                size = _take(envelope, size, east, row, _ROW >> np.uint64(SIDE - left))
            near = _ROW << np.uint64(left) if left >= 0 else _ROW >> np.uint64(-left)
            size = _take(envelope, size, plane.near[tile, middle], row, near)
    return size


@inline
def _take(envelope: Envelope, size: int, tile: int, y: int, columns: np.uint64) -> int:
    taken = envelope.all[tile, y] & columns
    envelope.all[tile, y] ^= taken
    while taken:
        envelope.found[size, 0], envelope.found[size, 1] = tile, lowest_bit(taken)
        envelope.found[size, 2] = y
        size += 1
        taken &= taken - _ONE
    return size


@inline
def _repeats(
    plane: Plane, envelope: Envelope, size: int, clusters: Clusters, cluster: int, number: int
) -> bool:
    """Return whether the cluster just found has its first shape. Record its cells and path."""
    cells, path = clusters.cells[clusters.ends[cluster] :], envelope.paths[number]
    if size > _MAX_ENVELOPE - 25:
        return False
    before = after = 0
    path[_LEFT] = path[_TOP] = 1 << 40
    path[_RIGHT] = path[_BOTTOM] = -(1 << 40)
    words = plane.rows[:, plane.state[PARITY]]
    for n in range(size):
        tile, column, row = envelope.found[n, 0], envelope.found[n, 1], envelope.found[n, 2]
        x, y = plane.places[tile, 0] * SIDE + column, plane.places[tile, 1] * SIDE + row
        path[_LEFT], path[_RIGHT] = min(path[_LEFT], x), max(path[_RIGHT], x)
        path[_TOP], path[_BOTTOM] = min(path[_TOP], y), max(path[_BOTTOM], y)
        if before == MAX_CELLS or after == len(cells):
            return False
        envelope.earlier[before, 0], envelope.earlier[before, 1] = x, y
        cells[after, 0], cells[after, 1] = x, y
        before += bit_count(envelope.first[tile, row] >> np.uint64(column) & _ONE)
        after += bit_count(words[tile, offset(0, 0) + row] >> np.uint64(column) & _ONE)
    clusters.ends[cluster + 1] = clusters.ends[cluster] + after
    if before != after or not after:
        return before == after
    earlier, cells, identity = envelope.earlier[:before], cells[:after], clusters.symmetries[0]
    digest = _digest(cells, identity)
    if digest != _digest(earlier, identity):
        return False
    for symmetry in range(1, len(clusters.symmetries)):
        digest = min(digest, _digest(cells, clusters.symmetries[symmetry]))
    clusters.digests[cluster] = digest
    path[_DX] = (_total(cells, 0) - _total(earlier, 0)) // after
    path[_DY] = (_total(cells, 1) - _total(earlier, 1)) // after
    return True


@kernel
def _digest(cells: Integers, symmetry: Integers) -> np.uint64:
    """Hash the cells under a symmetry, relative to their centre of mass and in any order."""
    count, across, down, digest = len(cells), _total(cells, 0), _total(cells, 1), np.uint64(0)
    for n in range(count):
        x, y = count * cells[n, 0] - across, count * cells[n, 1] - down
        x, y = symmetry[0] * x + symmetry[2] * y, symmetry[1] * x + symmetry[3] * y
        digest += mix(mix(np.uint64(0), x, count), y, count)
    return digest


@inline
def _total(cells: Integers, axis: int) -> int:
    total = 0
    for n in range(len(cells)):
        total += cells[n, axis]
    return total


@inline
def _may_collide(one: Integers, other: Integers) -> bool:
    """Return whether two clusters' bounding boxes will ever come close enough to interact."""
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
