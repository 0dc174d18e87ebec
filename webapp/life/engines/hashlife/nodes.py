"""HashLife's tables of nodes and blocks, in which each distinct square is stored only once.

A block is a square of 32×32 cells, or of 4×4 under a multistate rule. A node is a square of four
nodes or four blocks. Number 0 is the empty square of every size.

The tables are far larger than the processor's caches, so each look-up waits for memory twice.
Look-ups are therefore queued with `request` and done together by `resolve`, so the waits overlap.
"""

from typing import NamedTuple

import numpy as np

from ...cells.leaves import Grid, Integers, Words
from ..compiler import inline, kernel
from ..hashing import Numbers
from ..simd import LANES, Vector, lane_sum, load, nonzero, prefetch
from .hash_table import Digest, candidate, guess, insert, prefetch_slot, search, search_next

BLOCK_LEVEL = 5
BLOCK_SIDE = 1 << BLOCK_LEVEL
# Set in the numbers of blocks, so that a node of blocks never equals a node of nodes.
BLOCK = np.uint32(1 << 31)

COLUMNS = 5
# A node's columns: its four children, and the result that recursion.py caches for it.
NW, NE, SW, SE, RESULT = range(COLUMNS)
REQUEST_WORDS = 4
# A request's words. The last holds the hash at first, and later a guess at the node's number.
_NORTH, _SOUTH, _PLACE, _GUESS = range(REQUEST_WORDS)
# The counters in `Tables.state`.
NODES, BLOCKS, WORK, NODE_LIMIT, BLOCK_LIMIT, WORK_LIMIT = range(6)

Number = np.uint32
Children = tuple[Number, Number, Number, Number]
Key = tuple[np.uint64, np.uint64]  # the children in two words, which is half the work
EMPTY = np.uint32(0)

_HALF = np.uint64(32)
# A digest is the high half of a sum of words, each times an arbitrary odd factor of its own.
_FACTORS = 2 * np.random.default_rng(1984).integers(2**63, size=2 * LANES, dtype=np.uint64) + 1


class Tables(NamedTuple):
    nodes: Numbers  # [number, column]
    blocks: Numbers  # [number, row], in the order of rows that bit_blocks.py explains
    node_slots: Numbers
    block_slots: Numbers
    requests: Words
    scratch: Words
    grids: Grid  # two scratch grids for multistate rules
    state: Integers


@inline
def is_slice_over(tables: Tables) -> bool:
    """Return whether the current slice has used up its allowance of work or of memory."""
    state = tables.state
    no_room = state[NODES] > state[NODE_LIMIT] or state[BLOCKS] > state[BLOCK_LIMIT]
    return bool(no_room or state[WORK] > state[WORK_LIMIT])


@inline
def children_of(table: Numbers, row: int | Number) -> Children:
    return table[row, NW], table[row, NE], table[row, SW], table[row, SE]


@inline
def centre(tables: Tables, node: Number) -> Children:
    nodes = tables.nodes
    nw, ne, sw, se = children_of(nodes, node)
    return nodes[nw, SE], nodes[ne, SW], nodes[sw, NE], nodes[se, NW]


@inline
def request(tables: Tables, n: int, place: Number, children: Children) -> None:
    """Queue a look-up of the node with these children, to be written to index `place`."""
    requests, at, key = tables.requests, n * REQUEST_WORDS, _key(children)
    requests[np.uint64(at + _NORTH)], requests[np.uint64(at + _SOUTH)] = key
    requests[np.uint64(at + _PLACE)], requests[np.uint64(at + _GUESS)] = place, _digest(key)
    prefetch_slot(tables.node_slots, _digest(key))


@inline
def resolve(tables: Tables, count: int, places: Numbers) -> None:
    """Find or create the first `count` requested nodes, and write their numbers to `places`."""
    nodes, slots, requests = tables.nodes, tables.node_slots, tables.requests
    for n in range(count):
        at_guess = np.uint64(n * REQUEST_WORDS + _GUESS)
        requests[at_guess] = node = guess(slots, np.uint32(requests[at_guess]))
        prefetch_node(tables, node)
    for n in range(count):
        at = n * REQUEST_WORDS
        key = requests[np.uint64(at + _NORTH)], requests[np.uint64(at + _SOUTH)]
        node = np.uint32(requests[np.uint64(at + _GUESS)])
        if _key(children_of(nodes, node)) != key:
            node = _find(tables, key)
        places[requests[np.uint64(at + _PLACE)]] = node


@inline
def prefetch_node(tables: Tables, node: Number) -> None:
    prefetch(tables.nodes, np.int64(node) * COLUMNS)
    prefetch(tables.nodes, np.int64(node) * COLUMNS + RESULT)  # it may lie in the next line


@inline
def join(tables: Tables, children: Children) -> Number:
    """Find or create the node with these four children."""
    return _find(tables, _key(children))


@inline
def _find(tables: Tables, key: Key) -> Number:
    nodes, slots, digest = tables.nodes, tables.node_slots, _digest(key)
    north, south = key
    if not north | south:
        return EMPTY
    line, found = search(slots, digest)
    while found:
        node = candidate(slots, line, found)
        if _key(children_of(nodes, node)) == key:
            return node
        line, found = search_next(slots, digest, line, found)
    node = np.uint32(tables.state[NODES])
    tables.state[NODES] += 1
    insert(slots, digest, node)
    nodes[node, NW], nodes[node, NE] = north, north >> _HALF
    nodes[node, SW], nodes[node, SE] = south, south >> _HALF
    nodes[node, RESULT] = 0
    return node


@inline
def _key(children: Children) -> Key:
    nw, ne, sw, se = children
    return np.uint64(nw) | np.uint64(ne) << _HALF, np.uint64(sw) | np.uint64(se) << _HALF


@inline
def _digest(key: Key) -> Digest:
    return np.uint32((key[0] * _FACTORS[0] + key[1] * _FACTORS[1]) >> _HALF)


@inline
def spare_block(tables: Tables) -> Number:
    """Return the free row of `blocks`, in which to write a block before `intern_block`."""
    return np.uint32(tables.state[BLOCKS])


@inline
def intern_block(tables: Tables) -> Number:
    """Return the number of the block in the spare row, storing it only if it is new."""
    blocks, slots, new = tables.blocks, tables.block_slots, spare_block(tables)
    if _same(blocks, new, EMPTY):
        return EMPTY
    digest = _block_digest(blocks, new)
    line, found = search(slots, digest)
    while found:
        block = candidate(slots, line, found)
        if _same(blocks, new, block):
            return np.uint32(block | BLOCK)
        line, found = search_next(slots, digest, line, found)
    insert(slots, digest, new)
    tables.state[BLOCKS] += 1
    return np.uint32(new | BLOCK)


@inline
def _rows(blocks: Numbers, block: Number) -> tuple[Vector, Vector]:
    first = np.int64(block) * BLOCK_SIDE
    return load(blocks, first), load(blocks, first + BLOCK_SIDE // 2)


@inline
def prefetch_block(tables: Tables, block: Number) -> None:
    for row in 0, BLOCK_SIDE // 2, BLOCK_SIDE - 1:
        prefetch(tables.blocks, np.int64(block & ~BLOCK) * BLOCK_SIDE + row)


@inline
def _same(blocks: Numbers, first: Number, second: Number) -> bool:
    these, those = _rows(blocks, first), _rows(blocks, second)
    return not nonzero((these[0] ^ those[0]) | (these[1] ^ those[1]))


@inline
def _block_digest(blocks: Numbers, block: Number) -> Digest:
    early, late = _rows(blocks, block)
    # Fold the high bits down, or they would affect too few bits of the product.
    early, late = early ^ (early >> 29), late ^ (late >> 29)
    return np.uint32(lane_sum(early * load(_FACTORS, 0) + late * load(_FACTORS, LANES)) >> _HALF)


@kernel
def add_blocks(tables: Tables, blocks: Numbers, numbers: Numbers) -> None:
    for index in range(len(blocks)):
        for row in range(BLOCK_SIDE):
            tables.blocks[spare_block(tables), row] = blocks[index, row]
        numbers[index] = intern_block(tables)


@kernel
def add_nodes(tables: Tables, table: Numbers, numbers: Numbers) -> None:
    for row in range(len(table)):
        numbers[row] = join(tables, children_of(table, row))


@kernel
def index_nodes(tables: Tables) -> None:
    """Insert every node into a new, empty hash table."""
    nodes, slots = tables.nodes, tables.node_slots
    for node in range(1, tables.state[NODES]):
        ahead = min(node + 32, tables.state[NODES] - 1)
        prefetch_slot(slots, _digest(_key(children_of(nodes, ahead))))
        insert(slots, _digest(_key(children_of(nodes, node))), node)


@kernel
def index_blocks(tables: Tables) -> None:
    """Insert every block into a new, empty hash table."""
    for block in range(1, tables.state[BLOCKS]):
        insert(tables.block_slots, _block_digest(tables.blocks, np.uint32(block)), block)
