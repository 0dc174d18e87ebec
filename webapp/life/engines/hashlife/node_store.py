"""Cells into HashLife's tables and out again, and the tables' growth within a budget."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....messages import TooLarge
from ...cells import Cells
from ...cells.leaves import LEAF_LEVEL, SIDE, Integers, check_count
from ...cells.quadtree import Quadtree
from ...rules import Rule
from .. import engine_cache
from ..compiler import inline, kernel
from ..hashing import Numbers
from ..kernel_kinds import is_bitwise
from ..simd import aligned
from . import bit_blocks, byte_blocks, nodes
from .hash_table import MOST_ROWS, empty_lines, room
from .nodes import BLOCK_LIMIT, BLOCKS, FUTURE, NODE_LIMIT, NODES, WORK, WORK_LIMIT, Number, Squares
from .recursion import MOST_ORDERS

# With their slots, which take up to three times an entry's number.
_NODE_BYTES = (nodes.COLUMNS + 3) * 4
_BLOCK_BYTES = (nodes.BLOCK_SIDE + 3) * 4
_MARGIN = 2 * MOST_ORDERS  # what a batch may make before any limit is checked

# The columns of an outline, after the children's rows.
_NUMBER, _KEPT_FUTURE = 4, 5


class Root(NamedTuple):
    node: Number
    level: int


class Tables:
    def __init__(self, rule: Rule) -> None:
        self._foot = bit_blocks if is_bitwise(rule) else byte_blocks
        self._depth = LEAF_LEVEL - self._foot.FOOT_LEVEL + 1  # from a leaf down to its blocks
        slots = empty_lines(1)
        self.squares = Squares(
            nodes=np.zeros((room(slots), nodes.COLUMNS), np.uint32),
            blocks=np.zeros((room(slots), nodes.BLOCK_SIDE), np.uint32),
            node_slots=slots,
            block_slots=empty_lines(1),
            orders=np.empty(MOST_ORDERS * nodes.ORDER_WORDS, np.uint64),
            scratch=aligned((SIDE,)),
            grids=np.zeros((2, 8, 2 * SIDE), np.uint8),
            state=np.zeros(WORK_LIMIT + 1, np.int64),
        )
        self.squares.state[[NODES, BLOCKS]] = 1

    def add(self, cells: Cells) -> Root:
        tree = self._foot.to_tree(cells)
        count = len(tree.leaves) * 4**self._depth
        lowest = [np.arange(count >> (2 * n)).reshape(-1, 4) for n in range(self._depth)]
        more_blocks = len(tree.leaves) * self._foot.BLOCKS_PER_LEAF
        more_nodes = count - more_blocks + sum(map(len, [*lowest, *tree.tables]))
        if not self._reserve(more_nodes, more_blocks):
            raise MemoryError

        numbers = self._foot.add_leaves(self.squares, tree.leaves)
        for table in (*lowest, *tree.tables):
            children = np.ascontiguousarray(numbers[table])
            numbers = np.empty(len(table), np.uint32)
            nodes.add_nodes(self.squares, children, numbers)
        return Root(numbers[tree.root], tree.level)

    def cells(self, root: Root) -> Cells:
        squares, levels = self.squares, root.level - LEAF_LEVEL
        rows = np.empty((squares.state[NODES] + levels + 1, _KEPT_FUTURE + 1), np.uint32)
        starts = np.empty(levels + 2, np.int64)
        _outline(squares.nodes, root.node, rows, starts)
        below = rows[starts[-2] : starts[-1], _NUMBER]
        try:
            check_count(int(np.diff(starts).max()))
            check_count(len(below) * self._foot.LEAF_BYTES // bit_blocks.LEAF_BYTES)
            for _ in range(self._depth):
                below = squares.nodes[below, :4]
            parents = rows[: starts[-2], :4].astype(np.int64)
            tables = [parents[start:end] for start, end in pairwise(starts[:-1].tolist())]
            tree = Quadtree(self._foot.to_leaves(squares, below), tuple(tables[::-1]))
            return self._foot.from_tree(tree)  # type: ignore[no-any-return]
        except TooLarge as error:
            raise MemoryError from error

    def allow(self, work: int, borders: int) -> bool:
        """Make room for a slice and so many nodes besides, unless that exceeds the budget."""
        if not self._reserve(2 * (_MARGIN + borders), 2 * _MARGIN):
            return False
        squares, state, spare = (
            self.squares,
            self.squares.state,
            engine_cache.ENGINE_BYTES - self.nbytes,
        )
        most_nodes = min(room(squares.node_slots), state[NODES] + spare // _NODE_BYTES)
        most_blocks = min(room(squares.block_slots), state[BLOCKS] + spare // _BLOCK_BYTES)
        state[NODE_LIMIT] = most_nodes - _MARGIN - borders
        state[BLOCK_LIMIT] = most_blocks - _MARGIN
        state[WORK], state[WORK_LIMIT] = 0, work
        return True

    def _reserve(self, more_nodes: int, more_blocks: int) -> bool:
        more_bytes = more_nodes * _NODE_BYTES + more_blocks * _BLOCK_BYTES
        if self.nbytes + more_bytes > engine_cache.ENGINE_BYTES:
            return False
        node_count, block_count = self.squares.state[[NODES, BLOCKS]].tolist()
        if node_count + more_nodes > room(self.squares.node_slots):
            slots = empty_lines(node_count + more_nodes)
            rows = _with_room(self.squares.nodes, node_count, slots, _NODE_BYTES)
            self.squares = self.squares._replace(nodes=rows, node_slots=slots)
            nodes.index_nodes(self.squares)
        if block_count + more_blocks > room(self.squares.block_slots):
            slots = empty_lines(block_count + more_blocks)
            rows = _with_room(self.squares.blocks, block_count, slots, _BLOCK_BYTES)
            self.squares = self.squares._replace(blocks=rows, block_slots=slots)
            nodes.index_blocks(self.squares)
        return True

    @property
    def work(self) -> int:
        """That of the last slice."""
        return int(self.squares.state[WORK])

    @property
    def nbytes(self) -> int:
        state = self.squares.state
        return int(state[NODES] * _NODE_BYTES + state[BLOCKS] * _BLOCK_BYTES)


def _with_room(rows: Numbers, used: int, slots: Numbers, row_bytes: int) -> Numbers:
    """Rows enough for the slots. Spare ones cost only addresses, and copying many costs memory."""
    most = engine_cache.ENGINE_BYTES // row_bytes + 1
    if len(rows) >= min(room(slots), most):
        return rows
    count = room(slots) if room(slots) * row_bytes < 1 << 20 else most
    larger = np.empty((count, rows.shape[1]), np.uint32)
    larger[:used] = rows[:used]
    return larger


@kernel
def _outline(nodes: Numbers, root: Number, rows: Numbers, starts: Integers) -> None:
    """List the different squares of each level from the root down, the empty one first.

    While a node is listed, its row in its level stands in place of its future. That is a number
    with no mark, which a future never is.
    """
    starts[0] = 0
    _list(nodes, rows, 0, 0, Number(0))
    end = _list(nodes, rows, 0, 1, root) if root else 1
    for depth in range(1, len(starts) - 1):
        starts[depth] = start = end
        end = _list(nodes, rows, start, end, Number(0))
        for row in range(starts[depth - 1], start):
            for quadrant in range(4):
                child = nodes[rows[row, _NUMBER], quadrant]
                if child and not 0 < nodes[child, FUTURE] < MOST_ROWS:
                    end = _list(nodes, rows, start, end, child)
                rows[row, quadrant] = nodes[child, FUTURE]
    starts[-1] = end
    for row in range(end):
        nodes[rows[row, _NUMBER], FUTURE] = rows[row, _KEPT_FUTURE]


@inline
def _list(nodes: Numbers, rows: Numbers, start: int, end: int, node: Number) -> int:
    rows[end, _NUMBER], rows[end, _KEPT_FUTURE] = node, nodes[node, FUTURE]
    nodes[node, FUTURE] = end - start
    return end + 1
