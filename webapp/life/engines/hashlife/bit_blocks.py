"""The foot of HashLife's recursion: four blocks, stepped cell by cell.

Their 64 rows are dealt out to the lanes in stretches of eight, so that vertical
neighbours sit in the same lane of successive loads. Blocks keep their rows in
that order too: the first row of each stretch, then the second of each, and so on.
"""

import numpy as np

from ...cells import Cells
from ...cells.leaves import LEAF_LEVEL, SIDE, Words
from ..bitwise.adders import CONWAY_BITS, Row, beside, effort, is_conway, next_cells
from ..bitwise.decision_diagrams import BitCode
from ..compiler import generic, inline, kernel
from ..hashing import Numbers
from ..simd import LANES, Lanes, load, rolled
from ..simd import store as store_lanes
from .nodes import (
    BLOCK,
    BLOCK_SIDE,
    NE,
    NW,
    SE,
    SW,
    WORK,
    Number,
    Squares,
    add_blocks,
    children_of,
    draft,
    expect_block,
    settle,
)

FOOT_LEVEL = LEAF_LEVEL
BLOCKS_PER_LEAF = 4
LEAF_BYTES = SIDE * SIDE // 8
to_tree, from_tree = Cells.tree, Cells.of

_WORK = 30
_STRETCH = SIDE // LANES
_BLOCK_LANES = LANES // 2


def add_leaves(squares: Squares, leaves: Words) -> Numbers:
    """The numbers of each leaf's four blocks."""
    halves = leaves.view("<u4").reshape(-1, 2, _BLOCK_LANES, _STRETCH, 2)
    blocks = np.ascontiguousarray(halves.transpose(0, 1, 4, 3, 2)).reshape(-1, BLOCK_SIDE)
    numbers = np.empty(len(blocks), np.uint32)
    add_blocks(squares, blocks, numbers)
    return numbers


def to_leaves(squares: Squares, numbers: Numbers) -> Words:
    """The inverse of `add_leaves`."""
    blocks = squares.blocks[numbers & ~BLOCK]
    halves = blocks.reshape(-1, 2, 2, _STRETCH, _BLOCK_LANES).transpose(0, 1, 4, 3, 2)
    return np.ascontiguousarray(halves).view("<u8").reshape(-1, SIDE)


@generic
@inline
def foot_level(rule: BitCode) -> int:
    """That of a node of blocks."""
    return FOOT_LEVEL


@generic
@inline
def expect_blocks(store: Squares, node: Number, rule: BitCode) -> None:
    """Start fetching what `evolve` will read."""
    for block in children_of(store.nodes, node):
        expect_block(store, block)


@generic
@kernel
def evolve(store: Squares, node: Number, generations: int, rule: BitCode) -> Number:
    """The middle block of a node of blocks, up to a quarter of its side in generations later."""
    _lay_out(store, node)
    if is_conway(rule):
        _step(store.scratch, generations, CONWAY_BITS)
    else:
        _step(store.scratch, generations, rule)
    if generations:
        store.state[WORK] += _WORK * effort(rule)
    return _cut_middle(store)


@inline
def _step(rows: Words, generations: int, rule: BitCode) -> None:
    """What is wrong at the rim creeps inwards a cell a generation, and never reaches the middle."""
    last = SIDE - LANES
    for _ in range(generations):
        # Rolling gives each lane the end of its neighbour's stretch.
        above, after = _row(rolled(load(rows, last), 1)), _row(rolled(load(rows, 0), -1))
        row = _row(load(rows, 0))
        for at in range(0, last, LANES):
            below = _row(load(rows, at + LANES))
            store_lanes(rows, at, next_cells(above, row, below, rule))
            above, row = row, below
        store_lanes(rows, last, next_cells(above, row, after, rule))


@inline
def _row(cells: Lanes) -> Row:
    return beside(cells << 1, cells, cells >> 1)


@inline
def _lay_out(store: Squares, node: Number) -> None:
    nodes = store.nodes
    _lay_out_pair(store, nodes[node, NW], nodes[node, NE], 0)
    _lay_out_pair(store, nodes[node, SW], nodes[node, SE], _BLOCK_LANES)


@inline
def _lay_out_pair(store: Squares, west: Number, east: Number, start: int) -> None:
    west, east = np.uint32(west & ~BLOCK), np.uint32(east & ~BLOCK)
    for row in range(_STRETCH):
        for lane in range(_BLOCK_LANES):
            at = row * _BLOCK_LANES + lane
            left, right = np.uint64(store.blocks[west, at]), np.uint64(store.blocks[east, at])
            store.scratch[start + row * LANES + lane] = left | (right << np.uint64(BLOCK_SIDE))


@inline
def _cut_middle(store: Squares) -> Number:
    block = draft(store)
    for row in range(_STRETCH):
        for lane in range(_BLOCK_LANES):
            word = store.scratch[row * LANES + LANES // 4 + lane]
            store.blocks[block, row * _BLOCK_LANES + lane] = word >> np.uint64(SIDE // 4)
    return settle(store)
