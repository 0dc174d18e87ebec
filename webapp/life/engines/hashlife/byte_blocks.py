"""The foot of HashLife's recursion for many states: blocks of 4×4 cells, a byte each.

A block is four words, as a node is, so it is kept among the nodes. Should a node have the
same four, they share a row and no harm is done: a block has no future to remember.
"""

import numpy as np

from ...cells.leaves import SIDE, Grid
from ...cells.states import from_state_tree, state_tree
from ..compiler import inline, kernel
from ..hashing import Numbers
from ..multistate import rule_kernels
from ..multistate.rule_kernels import MACHINES, Machine
from . import bit_blocks
from .nodes import BLOCK, NOTHING, WORK, Number, Squares, add_nodes, children_of, expect_node, join

FOOT_LEVEL = 3
BLOCKS_PER_LEAF = 0  # in the table of blocks
LEAF_BYTES = SIDE * SIDE
to_tree, from_tree = state_tree, from_state_tree

_SIDE = 4
_GENERATION_WORK = 4

# A leaf's axes are four binary digits of y, the row in a block, and the same for x.
_Z_ORDER = (0, 1, 6, 2, 7, 3, 8, 4, 9, 5, 10)


def add_leaves(squares: Squares, leaves: Grid) -> Numbers:
    """The numbers of each leaf's blocks, quadrant by quadrant."""
    digits = leaves.reshape(-1, *[2, 2, 2, 2, _SIDE] * 2).transpose(_Z_ORDER)
    rows = np.ascontiguousarray(digits).view("<u4").reshape(-1, _SIDE)
    numbers = np.empty(len(rows), np.uint32)
    add_nodes(squares, rows, numbers)
    return np.where(numbers, numbers | BLOCK, NOTHING)


def to_leaves(squares: Squares, numbers: Numbers) -> Grid:
    """The inverse of `add_leaves`."""
    states = np.ascontiguousarray(squares.nodes[numbers & ~BLOCK, :_SIDE]).view(np.uint8)
    digits = states.reshape(-1, *[2] * 8, _SIDE, _SIDE)
    return digits.transpose(np.argsort(_Z_ORDER)).reshape(-1, SIDE * SIDE)


@bit_blocks.foot_level.register(*MACHINES)
@inline
def _foot_level(machine: Machine) -> int:
    return FOOT_LEVEL


@bit_blocks.expect_blocks.register(*MACHINES)
@inline
def _expect_blocks(store: Squares, node: Number, machine: Machine) -> None:
    for block in children_of(store.nodes, node):
        expect_node(store, np.uint32(block & ~BLOCK))


@bit_blocks.evolve.register(*MACHINES)
@kernel
def _evolve(store: Squares, node: Number, generations: int, machine: Machine) -> Number:
    now, later = store.grids[0], store.grids[1]
    for quadrant in range(4):
        block = np.uint32(store.nodes[node, quadrant] & ~BLOCK)
        left, top = quadrant % 2 * _SIDE, quadrant // 2 * _SIDE
        for y in range(_SIDE):
            states = store.nodes[block, y]
            for x in range(_SIDE):
                now[top + y, left + x] = (states >> (8 * x)) & 255
    for remaining in range(generations - 1, -1, -1):
        rim = _SIDE // 2 - remaining  # cells further out cannot reach the middle in time
        rule_kernels.step(now, later, (rim, rim, 2 * _SIDE - rim, 2 * _SIDE - rim), machine)
        now, later = later, now
    store.state[WORK] += generations * _GENERATION_WORK
    block = join(store, (_row(now, 2), _row(now, 3), _row(now, 4), _row(now, 5)))
    return np.uint32(block | BLOCK) if block else NOTHING


@inline
def _row(grid: Grid, y: int) -> Number:
    return np.uint32(rule_kernels.word(grid[y, 2], grid[y, 3], grid[y, 4], grid[y, 5]))
