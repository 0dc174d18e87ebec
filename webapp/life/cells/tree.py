"""Store cells as a quadtree, which suits patterns that are huge or far from the origin."""

from functools import cached_property

import numpy as np

from ..box import Box
from .leaves import LEAF_LEVEL, Integers
from .quadtree import QUADRANTS, Quadtree, padded
from .tiles import REACH, Tiles

# A tree that covers more tiles than this is not converted, unless it hardly repeats itself.
_FEW_TILES = 1 << 14


class Tree:
    """Cells in a quadtree, which are read through the same methods as `Tiles`."""

    def __init__(self, tree: Quadtree) -> None:
        self._tree = tree
        self.leaves = tree.leaves

    def simplest(self) -> "Tiles | Tree":
        """Convert the tree to tiles if its cells are few enough and near enough the origin."""
        tiles = self._total(self.leaves.max(axis=1) > 0)
        if tiles > max(_FEW_TILES, 2 * len(self.leaves)):
            return self
        near = Box(0, 0, 0, 0).grown(REACH >> LEAF_LEVEL)
        numbers, places = _descend(self._tree, near, LEAF_LEVEL)
        if len(numbers) < tiles:
            return self
        return Tiles(places + near.x, self.leaves[numbers])

    @cached_property
    def population(self) -> int:
        return self._total(np.bitwise_count(self.leaves).sum(axis=1))

    @property
    def nbytes(self) -> int:
        return self.leaves.nbytes + sum(table.nbytes for table in self._tree.tables)

    def tree(self) -> Quadtree:
        return self._tree

    def squares(self, box: Box, level: int) -> tuple[Integers, Integers]:
        return _descend(padded(self._tree, level + 1), box, level)

    def shares(self, level: int) -> np.ndarray:
        tree = padded(self._tree, level + 1)
        shares: np.ndarray = np.bitwise_count(tree.leaves).sum(axis=1) * 0.25**LEAF_LEVEL
        for table in tree.tables[: level - LEAF_LEVEL]:
            shares = shares[table] @ np.full(4, 0.25)
        return shares

    def outermost(self, axis: int, last: bool) -> tuple[int, Integers]:
        # An edge has few different squares and a far one many levels, which suits plain Python.
        halves = [np.flatnonzero(QUADRANTS[:, axis] == side).tolist() for side in (0, 1)]
        numbers, place = {self._tree.root}, 0
        for table in reversed(self._tree.tables):
            nodes = table.take(list(numbers), axis=0).tolist()
            for side in (last, not last):
                if numbers := {node[child] for node in nodes for child in halves[side]} - {0}:
                    break
            place = 2 * place + side
        return place - (1 << (len(self._tree.tables) - 1)), np.array(list(numbers))

    def _total(self, of_leaf: np.ndarray) -> int:
        """Sum a value given for each distinct leaf over every position where that leaf occurs."""
        totals = of_leaf.astype(np.int64)
        for level, table in enumerate(self._tree.tables, LEAF_LEVEL + 1):
            if level == 32:  # from here a square can hold more cells than a word can count
                totals = totals.astype(object)
            totals = totals[table].sum(axis=1)
        return int(totals[self._tree.root])


def _descend(tree: Quadtree, box: Box, level: int) -> tuple[Integers, Integers]:
    """Return the numbers and positions of a level's non-empty squares that touch the box."""
    half = 1 << (tree.level - level - 1)
    box = box.moved(half, half)
    inside = box & Box(0, 0, 2 * half, 2 * half)
    exact = np.int64 if box.span < 1 << 56 else object
    numbers, places = np.array([tree.root]), np.zeros((1, 2), exact)
    if not inside.area:
        return numbers[:0], places[:0]

    # Places count from the corner of the part still in view, so they stay small at any depth.
    view = Box(0, 0, 1, 1)
    for parents in range(tree.level, level, -1):
        above, view = view, inside.coarsened(parents - 1 - level)
        corners = QUADRANTS + np.array([2 * above.x - view.x, 2 * above.y - view.y])
        numbers = tree.table(parents)[numbers].ravel()
        places = (2 * places[:, None] + corners).reshape(-1, 2)
        x, y = places.T
        keep = (numbers > 0) & (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
        numbers, places = numbers[keep], places[keep]
        if not len(numbers):
            return numbers, places
    return numbers, places + np.array([inside.x - box.x, inside.y - box.y], exact)
