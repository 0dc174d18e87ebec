"""The fast soup census: a kernel reduces soups to clusters, and each distinct one is named once."""

import numpy as np

from ..analysis.census import Occurrence, cells_after, census
from ..analysis.independent_parts import independent_parts
from ..analysis.periodic_objects import find_cycle
from ..analysis.rule_symmetry import symmetries
from ..analysis.runner import finish
from ..analysis.shapes import Shape, bounds, cells_of, clusters
from ..caching import Cache
from ..life import Board
from ..life.cells.leaves import Integers
from ..life.engines.soups import soup_runner
from ..life.rules import Rule
from ..life.stepping import await_kernels
from .soups import Spec, bitmaps
from .tally import MOST_LISTED, CutOffReason, Find, Lifespan, Tally, cut_off

_AT_ONCE = 2000  # soups, as each is a whole tile's bitmap for a moment
_LONGEST_PERIOD = soup_runner.STRIDE * soup_runner.MAX_PERIOD_STRIDES
_REASONS: dict[int, CutOffReason] = {
    soup_runner.EXPLODED: "explodes",
    soup_runner.GROWING: "grows",
    soup_runner.UNSETTLED: "restless",
}

# The signatures of the objects in each cluster seen so far, by its rule and hash.
_known: Cache[list[str]] = Cache(16 << 20, seconds=3600, size=lambda names: 500 + 80 * len(names))


def fast_tally(spec: Spec, numbers: range) -> Tally:
    await_kernels(Board(rule=spec.rule), for_search=True)
    matrices = [(*turn(1, 0), *turn(0, 1)) for turn in symmetries(spec.rule)]
    total = Tally()
    for first in numbers[::_AT_ONCE]:
        soups = bitmaps(spec, first, min(_AT_ONCE, numbers.stop - first))
        for done, results in soup_runner.run_soups(soups, spec.rule, matrices):
            total += _tally(results, first + done, spec.rule)
    return total


def _tally(results: soup_runner.SoupResults, first: int, rule: Rule) -> Tally:
    settled, lifespans = results.clusters, results.lifespans
    kinds = np.unique(settled.digests[: settled.total[0]], return_index=True, return_counts=True)
    soups = first + results.ends.searchsorted(kinds[1], "right")
    objects: dict[str, Find] = {}
    for digest, cluster, times, soup in zip(*(a.tolist() for a in (*kinds, soups)), strict=True):
        if (names := _known.get((rule, digest))) is None:
            start, end = settled.ends[cluster : cluster + 2]
            names = _names(settled.cells[start:end], digest, rule)
            _known.put((rule, digest), names)
        for name in names:
            objects[name] = Find(times, soup).merged(objects.get(name, Find(0, soup)))

    longest = (-lifespans).argsort(kind="stable")[:MOST_LISTED].tolist()
    lives = tuple(Lifespan(first + n, int(lifespans[n])) for n in longest if lifespans[n] >= 0)
    given_up = [
        cut_off(first + int(n), _REASONS[lifespans[n]]) for n in (lifespans < 0).nonzero()[0]
    ]
    return sum(given_up, Tally(len(lifespans) - len(given_up), objects, lives))


def _names(points: Integers, digest: int, rule: Rule) -> list[str]:
    shape = frozenset((x, y, 1) for x, y in points.tolist())
    if neighbours := _separate_objects(shape, rule):
        return [occurrence.cycle.signature for occurrence in neighbours]
    board = Board(cells_of(shape), rule)
    found = finish(census(board, _LONGEST_PERIOD))
    if not found.unidentified:
        return [occurrence.cycle.signature for occurrence in found.occurrences]
    # The cluster repeats though its pieces do not. If it is huge, only its hash names it.
    whole = find_cycle(shape, board, _LONGEST_PERIOD)
    return [whole.signature if whole else f"unknown 0 {digest:020}"]


def _separate_objects(shape: Shape, rule: Rule) -> list[Occurrence] | None:
    """Split a cluster into objects without a full census, or return None if that fails.

    Each must have period 1 or 2, be in one piece, touch no other, and behave as it would alone.
    """
    plane, found = Board(rule=rule), []
    for piece in clusters(shape, 1):
        cycle = find_cycle(piece, plane, 2)
        if (
            not cycle
            or cycle.kind not in ("still life", "oscillator")
            or len(independent_parts(cycle)) > 1
        ):
            return None
        found.append(Occurrence(cycle, *bounds(piece)[:2]))
    later = cells_after(found, 1)
    if len(list(clusters(shape | later, 1))) != len(found):
        return None
    box = bounds(shape | later).grown(2)
    grids = np.zeros((2, box.height, box.width), np.uint8)
    for grid, cells in zip(grids, (shape, later), strict=True):
        for x, y, _ in cells:
            grid[y - box.y, x - box.x] = 1
    stepped = [rule.program().step(grid) for grid in grids]
    return found if np.array_equal(stepped, grids[::-1, 1:-1, 1:-1]) else None
