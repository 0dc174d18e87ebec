"""Quadtrees stored as one table for each level, so that NumPy can process a level at once.

A node is a row of four numbers: its north-west, north-east, south-west and south-east
children in the table below. Row 0 of every table is the empty square, and equal squares
share a row. The root is the last row of the top table, centred on the origin.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..box import Box
from . import leaves as leaf
from .leaves import FULL_ROW, LEAF_LEVEL, SIDE, Integers, Words, check_count, distinct

Operator = Callable[[Words, Words], Words]

# Where each child lies within its parent, as (x, y).
QUADRANTS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


class Quadtree(NamedTuple):
    leaves: Words
    tables: tuple[Integers, ...]  # from the parents of leaves up to the root

    @property
    def level(self) -> int:
        """The root's side is 2 to this power."""
        return LEAF_LEVEL + len(self.tables)

    @property
    def root(self) -> int:
        return len(self.tables[-1]) - 1

    def table(self, level: int) -> Integers:
        return self.tables[level - LEAF_LEVEL - 1]


def level_for(reach: int) -> int:
    """Return the level of the smallest root that extends this far from the origin."""
    return max((reach - 1).bit_length(), LEAF_LEVEL) + 1


def unfold(
    root: list[int],
    level: int,
    split: Callable[[Integers, int], Integers],
    make_leaves: Callable[[Integers], Words],
) -> Quadtree:
    """Build a quadtree from the top down, computing each distinct square once.

    A square is described by a key, which is a row of numbers. `split` turns the keys of
    a level into four keys each, and `make_leaves` turns the keys of leaves into their cells.
    """
    keys = np.array([root])
    tables = []
    for parents in range(level, LEAF_LEVEL, -1):
        keys, numbers = distinct(split(keys, parents).reshape(-1, len(root)))
        check_count(len(keys))
        tables.append(numbers.reshape(-1, 4))
    return shared(make_leaves(keys), tables[::-1])


def shared(leaves: Words, tables: list[Integers]) -> Quadtree:
    """Build a quadtree from raw tables, merging equal squares and putting empty ones first."""
    leaves, numbers = _shared_rows(leaves)
    merged = []
    for table in tables:
        table, numbers = _shared_rows(numbers[table])
        merged.append(table)
    return Quadtree(leaves, tuple(merged))


def _shared_rows(rows: np.ndarray) -> tuple[np.ndarray, Integers]:
    if len(rows) and not rows[0].any():
        return distinct(rows)
    table, numbers = distinct(np.concatenate([np.zeros_like(rows[:1]), rows]))
    return table, numbers[1:]


def padded(tree: Quadtree, level: int) -> Quadtree:
    """Enlarge the root to at least this level by surrounding it with empty space."""
    if level <= tree.level:
        return tree
    *tables, top = tree.tables
    quadrants = top[tree.root]
    for _ in range(level - tree.level):
        # Each quadrant gets a parent that holds it in the corner nearest the origin.
        table, quadrants = _shared_rows(np.fliplr(np.diag(quadrants)))
        tables.append(table)
    top, _ = _shared_rows(quadrants[None])
    return Quadtree(tree.leaves, (*tables, top))


def without(cells: Words, removed: Words) -> Words:
    return cells & ~removed


def combined(first: Quadtree, second: Quadtree, operator: Operator) -> Quadtree:
    """Combine two quadtrees cell by cell with a bitwise operator that maps 0 and 0 to 0."""
    first, second = padded(first, second.level), padded(second, first.level)

    def split(pairs: Integers, level: int) -> Integers:
        return np.dstack([first.table(level)[pairs[:, 0]], second.table(level)[pairs[:, 1]]])

    def make_leaves(pairs: Integers) -> Words:
        return operator(first.leaves[pairs[:, 0]], second.leaves[pairs[:, 1]])

    return unfold([first.root, second.root], first.level, split, make_leaves)


def moved(tree: Quadtree, dx: int, dy: int) -> Quadtree:
    """Shift a quadtree by (dx, dy), cutting each new square out of a 2×2 group of old ones."""
    tree = padded(tree, level_for((1 << (tree.level - 1)) + max(abs(dx), abs(dy))))

    def split(fours: Integers, level: int) -> Integers:
        children = tree.table(level)[fours].reshape(-1, 2, 2, 2, 2)
        grid = children.swapaxes(2, 3).reshape(-1, 4, 4)
        corners = QUADRANTS + np.array([(-dx >> (level - 1)) & 1, (-dy >> (level - 1)) & 1])
        return np.stack([grid[:, y : y + 2, x : x + 2] for x, y in corners], axis=1)

    def make_leaves(fours: Integers) -> Words:
        left, top = -dx % SIDE, -dy % SIDE
        west, east = (
            tree.leaves[fours[:, side::2]].reshape(-1, 2 * SIDE)[:, top : top + SIDE]
            for side in (0, 1)
        )
        return (west >> np.uint64(left)) | (east << np.uint64(SIDE - left))

    four = [0, 0, 0, 0]
    four[(dx > 0) + 2 * (dy > 0)] = tree.root
    return unfold(four, tree.level, split, make_leaves)


def transposed(tree: Quadtree) -> Quadtree:
    tables = tuple(table[:, [0, 2, 1, 3]] for table in tree.tables)
    return Quadtree(leaf.transposed(tree.leaves), tables)


def upside_down(tree: Quadtree) -> Quadtree:
    tables = tuple(table[:, [2, 3, 0, 1]] for table in tree.tables)
    return Quadtree(tree.leaves[:, ::-1].copy(), tables)


def rectangle(box: Box) -> Quadtree:
    """Build a quadtree in which every cell of the box is alive."""
    level = level_for(box.reach + 1)
    rows = combined(_below(box.y, level), _below(box.bottom, level), without)
    columns = combined(_below(box.x, level), _below(box.right, level), without)
    return combined(rows, transposed(columns), np.bitwise_and)


def _below(y: int, level: int) -> Quadtree:
    """Build a quadtree of this level in which every cell from row y downwards is alive."""
    empty, full, cut = range(3)
    y += 1 << (level - 1)
    leaves = np.zeros((3, SIDE), np.uint64)
    leaves[full] = leaves[cut, y % SIDE :] = FULL_ROW
    halves = [[cut, cut, full, full], [empty, empty, cut, cut]]
    tables = (
        np.array([[empty] * 4, [full] * 4, halves[(y >> bit) & 1]])
        for bit in range(LEAF_LEVEL, level)
    )
    return Quadtree(leaves, tuple(tables))
