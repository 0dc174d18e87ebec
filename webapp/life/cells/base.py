"""What every set of cells can do, whichever form holds it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..box import Box, Point
from . import quadtree
from .leaves import LEAF_LEVEL, SIDE, Bitmap, Integers, Words, lowest_bit, shrunk, unpack
from .quadtree import Quadtree


class Cells(ABC):
    """A set of live cells, with the operators of a set.

    Reading costs what is read. Changes go through the quadtree where need be, so they
    never expand a pattern that repeats itself.
    """

    leaves: Words

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory that the cells occupy."""

    @abstractmethod
    def tree(self) -> Quadtree: ...

    @abstractmethod
    def squares(self, box: Box, level: int) -> tuple[Integers, Integers]:
        """The occupied squares of side ``2 ** level``, a leaf or larger, within a box of them.

        Returns their numbers, which at a leaf's level index `leaves`, and their
        places, counted from the box's corner.
        """

    @abstractmethod
    def outermost(self, axis: int, last: bool) -> tuple[int, Integers]:
        """The first or last occupied column (axis 0) or row (axis 1) of leaves, and its leaves."""

    @staticmethod
    def of(tree: Quadtree) -> "Cells":
        """The quadtree's cells, in the form that suits them."""
        from .tree import Tree  # the forms depend on this class

        return Tree(tree).simplest()

    @cached_property
    def bounds(self) -> Box | None:
        """The smallest box round the live cells."""
        if not self:
            return None
        return Box.between(
            self._edge(0, False), self._edge(1, False), self._edge(0, True), self._edge(1, True)
        )

    def _edge(self, axis: int, last: bool) -> int:
        place, numbers = self.outermost(axis, last)
        rows = np.bitwise_or.reduce(self.leaves[numbers])
        if axis == 0:
            columns = int(np.bitwise_or.reduce(rows))
            return place * SIDE + (columns.bit_length() if last else lowest_bit(columns))
        occupied = rows.nonzero()[0]
        return place * SIDE + int(occupied[-1] + 1 if last else occupied[0])

    def bitmap(self, box: Box, halvings: int = 0) -> Bitmap:
        """The cells in the box, as ``bitmap[y, x]``.

        With halvings, the box counts blocks of side ``2 ** halvings``, and a block
        is set if any of its cells is alive.
        """
        if not box.area:
            return np.zeros((box.height, box.width), bool)
        if halvings >= LEAF_LEVEL:
            bitmap = np.zeros((box.height, box.width), bool)
            _, places = self.squares(box, halvings)
            bitmap[places[:, 1], places[:, 0]] = True
            return bitmap

        side = SIDE >> halvings
        cover = box.coarsened(LEAF_LEVEL - halvings)
        numbers, places = self.squares(cover, LEAF_LEVEL)
        if len(numbers) > len(self.leaves):
            dots = shrunk(self.leaves, halvings)[numbers]
        else:
            dots = shrunk(self.leaves[numbers], halvings)
        mosaic = np.zeros((cover.height, side, cover.width, side), bool)
        mosaic[places[:, 1], :, places[:, 0]] = dots
        left, top = box.x % side, box.y % side
        whole = mosaic.reshape(cover.height * side, cover.width * side)
        return whole[top : top + box.height, left : left + box.width]

    def offsets(self) -> Integers:
        """Each live cell's x and y from the corner of `bounds`, in reading order."""
        if not self.bounds:
            return np.zeros((0, 2), np.int64)
        numbers, places = self.squares(self.bounds.coarsened(LEAF_LEVEL), LEAF_LEVEL)
        leaves = self.leaves[numbers]
        leaf, row = leaves.nonzero()
        word, column = unpack(leaves[leaf, row]).nonzero()
        x = places[leaf[word], 0] * SIDE + column - self.bounds.x % SIDE
        y = places[leaf[word], 1] * SIDE + row[word] - self.bounds.y % SIDE
        return np.stack([x, y], axis=1)[np.lexsort((x, y))]

    def moved(self, dx: int, dy: int) -> "Cells":
        return self.of(quadtree.moved(self.tree(), dx, dy)) if dx or dy else self

    def at(self, x: int, y: int) -> "Cells":
        """The cells moved so that the corner of their bounds is at (x, y)."""
        return self.moved(x - self.bounds.x, y - self.bounds.y) if self.bounds else self

    def centred(self, box: Box) -> "Cells":
        """The cells moved to the middle of the box."""
        if not self.bounds:
            return self
        spare_x, spare_y = box.width - self.bounds.width, box.height - self.bounds.height
        return self.at(box.x + spare_x // 2, box.y + spare_y // 2)

    def shift_from(self, earlier: "Cells") -> Point | None:
        """How far the earlier cells must move to be these; None if the shapes differ."""
        now, before = self.bounds, earlier.bounds
        if not now or not before or now[2:] != before[2:] or self.population != earlier.population:
            return None
        shift = now.x - before.x, now.y - before.y
        return shift if earlier.moved(*shift) == self else None

    def transposed(self) -> "Cells":
        """Each (x, y) at (y, x)."""
        return self.of(quadtree.transposed(self.tree()))

    def upside_down(self) -> "Cells":
        """Each (x, y) at (x, -1 - y)."""
        return self.of(quadtree.upside_down(self.tree()))

    def __or__(self, other: "Cells") -> "Cells":
        return self._combined(other, np.bitwise_or)

    def __and__(self, other: "Cells | Box") -> "Cells":
        return self._combined(other, np.bitwise_and)

    def __sub__(self, other: "Cells | Box") -> "Cells":
        return self._combined(other, quadtree.without)

    def _combined(self, other: "Cells | Box", operator: quadtree.Operator) -> "Cells":
        tree = quadtree.rectangle(other) if isinstance(other, Box) else other.tree()
        return self.of(quadtree.combined(self.tree(), tree, operator))

    def __contains__(self, point: Point) -> bool:
        return bool(self.bitmap(Box(*point, 1, 1))[0, 0])

    def __iter__(self) -> Iterator[Point]:
        if self.bounds:
            for x, y in self.offsets().tolist():
                yield self.bounds.x + x, self.bounds.y + y

    def __bool__(self) -> bool:
        return self.population > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells):
            return NotImplemented
        return self is other or (self.population == other.population and self._within(other))

    def _within(self, other: "Cells") -> bool:
        """Whether all of these cells, being as many as the other's, are among them."""
        return self.bounds == other.bounds and not self - other

    def __hash__(self) -> int:
        return hash((self.population, self.bounds))

    def __repr__(self) -> str:
        return f"<{self.population} cells in {self.bounds}>"
