"""HashLife's recursion (Gosper, 1984).

A square of side 2**level decides its own middle half for 2**(level - 2) generations.
That future is put together from the futures of smaller squares, and remembered, so
whatever recurs in space or time is worked out once:

1. Nine overlapping squares of half the size go forward in time.
2. Their futures make four squares, which go as far again if the leap is that long.
3. Those four futures make the answer.

The recursion keeps its own stack, a frame for each level, so its depth has no limit.
When a slice runs out it simply stops: the next attempt finds its work remembered.
"""

from ..cells.leaves import LEAF_LEVEL
from .blocks import evolve, middle_block
from .compiler import inline, kernel
from .hashing import Numbers
from .nodes import (
    FUTURE,
    LEAP,
    NE,
    NOTHING,
    NW,
    SE,
    STOPPED,
    SW,
    WORK,
    Children,
    Number,
    Store,
    expect,
    is_spent,
    join,
)

# What a future costs, in the bands that all engines count.
_NODE_WORK = 16
_LEAF_WORK = 40

# A frame holds the nine squares, then the four, each replaced by its future in turn.
_NINE, _FOUR = 9, 13
_NODE, _TURN, _STAGE_END = range(_FOUR, _FOUR + 3)
FRAME_SIZE = 16


@kernel
def leap(
    store: Store, frames: Numbers, root: Number, level: int, power: int, rule: int
) -> tuple[Number, int]:
    """The root and its level 2**power generations later, unless the slice runs out first."""
    # With a border this wide, nothing can leave the middle half in that time.
    while level <= max(power + 1, LEAF_LEVEL + 1) or not _has_border(store, root):
        root, level = _bordered(store, root), level + 1
    root = _future(store, frames, _bordered(store, root), level + 1, power, rule)
    while level > LEAF_LEVEL + 1 and _has_border(store, root):
        root, level = join(store, _middle(store, root)), level - 1
    return root, level


@inline
def _future(store: Store, frames: Numbers, root: Number, top: int, power: int, rule: int) -> Number:
    level = top
    _take_nine(store, frames[level], root)
    while level <= top:
        if is_spent(store):
            store.state[STOPPED] = True
            return NOTHING
        frame, part_power = frames[level], min(power, level - 3)
        unknown = _recall(store, frame, part_power)
        if unknown and level - 1 == LEAF_LEVEL:
            _remember(store, unknown, evolve(store, unknown, 1 << part_power, rule), part_power)
            store.state[WORK] += _LEAF_WORK
        elif unknown:
            level -= 1
            _take_nine(store, frames[level], unknown)
        elif frame[_STAGE_END] == _NINE:
            _make_four(store, frame)
            if power < level - 2:
                _crop_four(store, frame, level - 1)
        else:
            future = join(store, (frame[9], frame[10], frame[11], frame[12]))
            _remember(store, frame[_NODE], future, min(power, level - 2))
            store.state[WORK] += _NODE_WORK
            level += 1
    return store.nodes[root, FUTURE]  # type: ignore[no-any-return]


@inline
def _recall(store: Store, frame: Numbers, power: int) -> Number:
    """Replace squares by their futures, and return the first whose future is not known."""
    for turn in range(frame[_TURN], frame[_STAGE_END]):
        square: Number = frame[turn]
        if square and store.nodes[square, LEAP] != power + 1:
            frame[_TURN] = turn
            return square
        frame[turn] = store.nodes[square, FUTURE]
    return NOTHING


@inline
def _remember(store: Store, node: Number, future: Number, power: int) -> None:
    store.nodes[node, FUTURE], store.nodes[node, LEAP] = future, power + 1


@inline
def _take_nine(store: Store, frame: Numbers, node: Number) -> None:
    nodes = store.nodes
    nw, ne, sw, se = nodes[node, NW], nodes[node, NE], nodes[node, SW], nodes[node, SE]
    north = expect(store, (nodes[nw, NE], nodes[ne, NW], nodes[nw, SE], nodes[ne, SW]))
    west = expect(store, (nodes[nw, SW], nodes[nw, SE], nodes[sw, NW], nodes[sw, NE]))
    centre = expect(store, _middle(store, node))
    east = expect(store, (nodes[ne, SW], nodes[ne, SE], nodes[se, NW], nodes[se, NE]))
    south = expect(store, (nodes[sw, NE], nodes[se, NW], nodes[sw, SE], nodes[se, SW]))
    frame[0], frame[1], frame[2] = nw, join(store, north), ne
    frame[3], frame[4], frame[5] = join(store, west), join(store, centre), join(store, east)
    frame[6], frame[7], frame[8] = sw, join(store, south), se
    frame[_NODE], frame[_TURN], frame[_STAGE_END] = node, 0, _NINE


@inline
def _make_four(store: Store, frame: Numbers) -> None:
    nw = expect(store, (frame[0], frame[1], frame[3], frame[4]))
    ne = expect(store, (frame[1], frame[2], frame[4], frame[5]))
    sw = expect(store, (frame[3], frame[4], frame[6], frame[7]))
    se = expect(store, (frame[4], frame[5], frame[7], frame[8]))
    frame[9], frame[10] = join(store, nw), join(store, ne)
    frame[11], frame[12] = join(store, sw), join(store, se)
    frame[_TURN], frame[_STAGE_END] = _NINE, _FOUR


@inline
def _crop_four(store: Store, frame: Numbers, level: int) -> None:
    """In a short leap no more time passes: the four only lose their rims."""
    for turn in range(_NINE, _FOUR):
        if frame[turn] and level == LEAF_LEVEL:
            frame[turn] = middle_block(store, frame[turn])
        else:
            frame[turn] = join(store, _middle(store, frame[turn]))
    frame[_TURN] = _FOUR


@inline
def _middle(store: Store, node: Number) -> Children:
    nodes = store.nodes
    nw, ne, sw, se = nodes[node, NW], nodes[node, NE], nodes[node, SW], nodes[node, SE]
    return nodes[nw, SE], nodes[ne, SW], nodes[sw, NE], nodes[se, NW]


@kernel
def _bordered(store: Store, node: Number) -> Number:
    """The node in the middle of one twice its size."""
    nodes, empty = store.nodes, NOTHING
    nw = join(store, (empty, empty, empty, nodes[node, NW]))
    ne = join(store, (empty, empty, nodes[node, NE], empty))
    sw = join(store, (empty, nodes[node, SW], empty, empty))
    se = join(store, (nodes[node, SE], empty, empty, empty))
    return join(store, (nw, ne, sw, se))


@inline
def _has_border(store: Store, node: Number) -> bool:
    """Whether all of the node's cells lie in its middle half."""
    for quadrant in range(4):
        for corner in range(4):
            if corner != SE - quadrant and store.nodes[store.nodes[node, quadrant], corner]:
                return False
    return True
