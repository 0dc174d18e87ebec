"""HashLife's tables of squares: each different square exists once, under a number.

A block is a square of 32×32 cells, or of 4×4 if they have many states. A node is a square
of four nodes or four blocks. Number 0 is the empty square of every size.

The tables are far larger than the processor's caches. One look-up waits for memory twice,
so nodes are ordered by the hundred and delivered together, and their waits overlap.
"""

from typing import NamedTuple

import numpy as np

from ...cells.leaves import Grid, Integers, Words
from ..compiler import inline, kernel
from ..hashing import Numbers
from ..simd import LANES, Lanes, load, occupied, prefetch, total
from .hash_table import Digest, candidate, enter, expect, guess, search, search_on

BLOCK_LEVEL = 5
BLOCK_SIDE = 1 << BLOCK_LEVEL
# Set in the numbers of blocks, so that a node of blocks never equals a node of nodes.
BLOCK = np.uint32(1 << 31)

COLUMNS = 5
# A node's columns: its children, and its future as recursion.py remembers it.
NW, NE, SW, SE, FUTURE = range(COLUMNS)
ORDER_WORDS = 4
# An order's words. The last holds the digest until it holds a guess at the node.
_NORTH, _SOUTH, _PLACE, _GUESS = range(ORDER_WORDS)
# The counters in `Squares.state`.
NODES, BLOCKS, WORK, NODE_LIMIT, BLOCK_LIMIT, WORK_LIMIT = range(6)

Number = np.uint32
Children = tuple[Number, Number, Number, Number]
Key = tuple[np.uint64, np.uint64]  # the children in two words, which is half the work
NOTHING = np.uint32(0)

_HALF = np.uint64(32)
# A digest is the high half of a sum of words, each times an arbitrary odd factor of its own.
_FACTORS = 2 * np.random.default_rng(1984).integers(2**63, size=2 * LANES, dtype=np.uint64) + 1


class Squares(NamedTuple):
    nodes: Numbers  # [number, column]
    blocks: Numbers  # [number, row], in the order of rows that bit_blocks.py explains
    node_slots: Numbers
    block_slots: Numbers
    orders: Words
    scratch: Words
    grids: Grid  # two, as scratch for many states
    state: Integers


@inline
def is_spent(squares: Squares) -> bool:
    """Whether the slice has used up its work or its room."""
    state = squares.state
    no_room = state[NODES] > state[NODE_LIMIT] or state[BLOCKS] > state[BLOCK_LIMIT]
    return bool(no_room or state[WORK] > state[WORK_LIMIT])


@inline
def children_of(table: Numbers, row: int | Number) -> Children:
    return table[row, NW], table[row, NE], table[row, SW], table[row, SE]


@inline
def middle(squares: Squares, node: Number) -> Children:
    nodes = squares.nodes
    nw, ne, sw, se = children_of(nodes, node)
    return nodes[nw, SE], nodes[ne, SW], nodes[sw, NE], nodes[se, NW]


@inline
def order(squares: Squares, turn: int, place: Number, children: Children) -> None:
    """Ask for the node with these children, to be delivered to that place."""
    orders, at, key = squares.orders, turn * ORDER_WORDS, _key(children)
    orders[np.uint64(at + _NORTH)], orders[np.uint64(at + _SOUTH)] = key
    orders[np.uint64(at + _PLACE)], orders[np.uint64(at + _GUESS)] = place, _digest(key)
    expect(squares.node_slots, _digest(key))


@inline
def deliver(squares: Squares, count: int, places: Numbers) -> None:
    """Fill the first so many orders."""
    nodes, slots, orders = squares.nodes, squares.node_slots, squares.orders
    for turn in range(count):
        at_guess = np.uint64(turn * ORDER_WORDS + _GUESS)
        orders[at_guess] = node = guess(slots, np.uint32(orders[at_guess]))
        expect_node(squares, node)
    for turn in range(count):
        at = turn * ORDER_WORDS
        key = orders[np.uint64(at + _NORTH)], orders[np.uint64(at + _SOUTH)]
        node = np.uint32(orders[np.uint64(at + _GUESS)])
        if _key(children_of(nodes, node)) != key:
            node = _find(squares, key)
        places[orders[np.uint64(at + _PLACE)]] = node


@inline
def expect_node(squares: Squares, node: Number) -> None:
    prefetch(squares.nodes, np.int64(node) * COLUMNS)
    prefetch(squares.nodes, np.int64(node) * COLUMNS + FUTURE)  # it may lie in the next line


@inline
def join(squares: Squares, children: Children) -> Number:
    """The node with these children."""
    return _find(squares, _key(children))


@inline
def _find(squares: Squares, key: Key) -> Number:
    nodes, slots, digest = squares.nodes, squares.node_slots, _digest(key)
    north, south = key
    if not north | south:
        return NOTHING
    line, found = search(slots, digest)
    while found:
        node = candidate(slots, line, found)
        if _key(children_of(nodes, node)) == key:
            return node
        line, found = search_on(slots, digest, line, found)
    node = np.uint32(squares.state[NODES])
    squares.state[NODES] += 1
    enter(slots, digest, node)
    nodes[node, NW], nodes[node, NE] = north, north >> _HALF
    nodes[node, SW], nodes[node, SE] = south, south >> _HALF
    nodes[node, FUTURE] = 0
    return node


@inline
def _key(children: Children) -> Key:
    nw, ne, sw, se = children
    return np.uint64(nw) | np.uint64(ne) << _HALF, np.uint64(sw) | np.uint64(se) << _HALF


@inline
def _digest(key: Key) -> Digest:
    return np.uint32((key[0] * _FACTORS[0] + key[1] * _FACTORS[1]) >> _HALF)


@inline
def draft(squares: Squares) -> Number:
    """The row of `blocks` in which to write a block before calling `settle`."""
    return np.uint32(squares.state[BLOCKS])


@inline
def settle(squares: Squares) -> Number:
    """The number of the drafted block, which is kept only if it is new."""
    blocks, slots, new = squares.blocks, squares.block_slots, draft(squares)
    if _same(blocks, new, NOTHING):
        return NOTHING
    digest = _block_digest(blocks, new)
    line, found = search(slots, digest)
    while found:
        block = candidate(slots, line, found)
        if _same(blocks, new, block):
            return np.uint32(block | BLOCK)
        line, found = search_on(slots, digest, line, found)
    enter(slots, digest, new)
    squares.state[BLOCKS] += 1
    return np.uint32(new | BLOCK)


@inline
def _rows(blocks: Numbers, block: Number) -> tuple[Lanes, Lanes]:
    first = np.int64(block) * BLOCK_SIDE
    return load(blocks, first), load(blocks, first + BLOCK_SIDE // 2)


@inline
def expect_block(squares: Squares, block: Number) -> None:
    for row in 0, BLOCK_SIDE // 2, BLOCK_SIDE - 1:
        prefetch(squares.blocks, np.int64(block & ~BLOCK) * BLOCK_SIDE + row)


@inline
def _same(blocks: Numbers, first: Number, second: Number) -> bool:
    these, those = _rows(blocks, first), _rows(blocks, second)
    return not occupied((these[0] ^ those[0]) | (these[1] ^ those[1]))


@inline
def _block_digest(blocks: Numbers, block: Number) -> Digest:
    early, late = _rows(blocks, block)
    # A word's highest bits would reach too few of its product's.
    early, late = early ^ (early >> 29), late ^ (late >> 29)
    return np.uint32(total(early * load(_FACTORS, 0) + late * load(_FACTORS, LANES)) >> _HALF)


@kernel
def add_blocks(squares: Squares, blocks: Numbers, numbers: Numbers) -> None:
    for index in range(len(blocks)):
        for row in range(BLOCK_SIDE):
            squares.blocks[draft(squares), row] = blocks[index, row]
        numbers[index] = settle(squares)


@kernel
def add_nodes(squares: Squares, table: Numbers, numbers: Numbers) -> None:
    for row in range(len(table)):
        numbers[row] = join(squares, children_of(table, row))


@kernel
def index_nodes(squares: Squares) -> None:
    """Enter every node in a new, empty table."""
    nodes, slots = squares.nodes, squares.node_slots
    for node in range(1, squares.state[NODES]):
        ahead = min(node + 32, squares.state[NODES] - 1)
        expect(slots, _digest(_key(children_of(nodes, ahead))))
        enter(slots, _digest(_key(children_of(nodes, node))), node)


@kernel
def index_blocks(squares: Squares) -> None:
    """Enter every block in a new, empty table."""
    for block in range(1, squares.state[BLOCKS]):
        enter(squares.block_slots, _block_digest(squares.blocks, np.uint32(block)), block)
