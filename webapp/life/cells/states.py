"""Cells that each have a state from 1 to 255, kept as a plane of cells for each binary digit.

Whatever moves a set of cells moves these too, a plane at a time, and need not know the rule.
"""

from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import zip_longest
from operator import or_

import numpy as np

from ..box import Box
from . import quadtree
from .building import EMPTY, from_bitmap
from .cells import Cells
from .leaves import SIDE, Grid, Integers, check_count, pack, unpack
from .quadtree import Quadtree
from .tiles import Tiles
from .tree import Tree


class States(Cells):
    """As a set, the cells of any plane. In ``a | b`` the states of b lie on top."""

    def __init__(self, planes: tuple[Cells, ...]) -> None:
        self._planes = planes

    @property
    def planes(self) -> tuple[Cells, ...]:
        return self._planes

    @cached_property
    def form(self) -> Tiles | Tree:  # type: ignore[override]
        return reduce(or_, self.planes).form

    @property
    def nbytes(self) -> int:
        return 2 * sum(plane.nbytes for plane in self.planes)  # with their union

    def moved(self, dx: int, dy: int) -> Cells:
        return from_planes(plane.moved(dx, dy) for plane in self.planes) if dx or dy else self

    def transposed(self) -> Cells:
        return from_planes(plane.transposed() for plane in self.planes)

    def upside_down(self) -> Cells:
        return from_planes(plane.upside_down() for plane in self.planes)

    def __or__(self, other: Cells) -> Cells:
        return _overlaid(self, other)

    def __ror__(self, other: Cells) -> Cells:
        return _overlaid(other, self)

    def __and__(self, other: Cells | Box) -> Cells:
        return from_planes(plane & other for plane in self.planes)

    def __sub__(self, other: Cells | Box) -> Cells:
        return from_planes(plane - other for plane in self.planes)

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, States) and self.planes == other.planes

    __hash__ = Cells.__hash__


def _overlaid(below: Cells, above: Cells) -> Cells:
    pairs = zip_longest((below - above).planes, above.planes, fillvalue=EMPTY)
    return from_planes(first | second for first, second in pairs)


def from_planes(planes: Iterable[Cells]) -> Cells:
    """From the lowest digit up. Cells that are all in state 1 are a plain set."""
    kept = list(planes) or [EMPTY]
    while len(kept) > 1 and not kept[-1]:
        kept.pop()
    return States(tuple(kept)) if len(kept) > 1 else kept[0]


def from_grid(grid: Grid, x: int = 0, y: int = 0) -> Cells:
    """The cells of ``grid[y, x]``, with its corner at the given place."""
    return from_planes(from_bitmap(digit, x, y) for digit in digits(grid))


def digits(states: Grid) -> Iterable[np.ndarray]:
    return (states & (1 << n) > 0 for n in range(int(states.max(initial=0)).bit_length()))


def painted(cells: Cells, state: int) -> Cells:
    """The same places, all in one state."""
    places = Cells(cells.form)
    return from_planes(places if state >> n & 1 else EMPTY for n in range(state.bit_length()))


def in_state(cells: Cells, state: int) -> Cells:
    """The plain set of those in a state above 0."""
    found = Cells(cells.form) if state.bit_length() <= len(cells.planes) else EMPTY
    for n, plane in enumerate(cells.planes):
        found = found & plane if state >> n & 1 else found - plane
    return found


def differing(one: Cells, other: Cells) -> Cells:
    """The plain set of those whose state is not the same in both."""
    pairs = zip_longest(one.planes, other.planes, fillvalue=EMPTY)
    return reduce(or_, ((a - b) | (b - a) for a, b in pairs))


def highest_state(cells: Cells) -> int:
    state, among = 0, None
    for n, plane in reversed(list(enumerate(cells.planes))):
        if narrowed := plane if among is None else among & plane:
            state, among = state | 1 << n, narrowed
    return state


def capped(cells: Cells, highest: int) -> Cells:
    """With every higher state lowered to this one."""
    if highest_state(cells) <= highest:
        return cells
    over = EMPTY  # judging by the digits so far, of which a higher one overrules the lower
    for n, plane in enumerate(cells.planes):
        over = over & plane if highest >> n & 1 else over | plane
    return cells | painted(over, highest)


def state_tree(cells: Cells) -> Quadtree:
    """One quadtree for all the planes. Its leaves are rows of 64 × 64 states."""
    trees = [plane.tree() for plane in cells.planes]
    level = max(tree.level for tree in trees)
    trees = [quadtree.padded(tree, level) for tree in trees]

    def split(keys: Integers, level: int) -> Integers:
        return np.dstack([tree.table(level)[keys[:, n]] for n, tree in enumerate(trees)])

    def make_leaves(keys: Integers) -> np.ndarray:
        check_states(len(keys))
        parts = (
            unpack(tree.leaves[keys[:, n]]).view(np.uint8) << n for n, tree in enumerate(trees)
        )
        return reduce(or_, parts).reshape(-1, SIDE * SIDE)

    return quadtree.unfold([tree.root for tree in trees], level, split, make_leaves)


def from_state_tree(tree: Quadtree) -> Cells:
    """The inverse of `state_tree`."""
    planes = map(pack, digits(tree.leaves.reshape(-1, SIDE, SIDE).view(np.uint8)))
    return from_planes(Cells.of(quadtree.shared(leaves, list(tree.tables))) for leaves in planes)


def check_states(leaves: int) -> None:
    """Before making that many leaves of states, which take a byte where others take a bit."""
    check_count(8 * leaves)
