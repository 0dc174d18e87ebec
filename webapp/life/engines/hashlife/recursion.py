"""HashLife's recursion (Gosper, 1984).

A square of side 2**level decides its own middle half for 2**(level - 2) generations.
That future is put together from the futures of smaller squares, and remembered, so
whatever recurs in space or time is worked out once:

1. Nine overlapping squares of half the size go forward in time.
2. Their futures make four squares, which go as far again if the leap is that long.
3. Those four futures make the answer.

A whole batch of squares takes each step together, so that their nodes can be ordered at once.
The recursion keeps its own stack, a batch for each level. So its depth has no limit, and it
can stop when a slice runs out.
"""

from typing import NamedTuple

import numpy as np

from ...cells.leaves import Integers
from ..bitwise.decision_diagrams import BitCode
from ..compiler import inline, kernel
from ..hashing import Numbers
from ..multistate.rule_kernels import Machine
from .bit_blocks import evolve, expect_blocks, foot_level
from .hash_table import MOST_ROWS
from .nodes import (
    COLUMNS,
    FUTURE,
    NE,
    NOTHING,
    NW,
    SE,
    SW,
    WORK,
    Number,
    Squares,
    children_of,
    deliver,
    expect_node,
    is_spent,
    middle,
    order,
)

Code = BitCode | Machine

# What a future costs, in the bands that all engines count.
NODE_WORK = 10

_BATCH = 64
_MOST_FRAMES = _BATCH + 8  # the last square to be looked into may bring nine
MOST_ORDERS = 5 * _MOST_FRAMES

# A square's frame holds the nine squares, then the four, then itself and its future.
_NINE, _FOUR = 9, 13
_NODE, _ANSWER = _FOUR, _FOUR + 1
_FRAME = 16
# A batch's columns: where its frames begin and end, how far they are looked into, and for what.
_FIRST, _END, _TURN, _STAGE = range(4)

# The spare bits of a remembered future mark which leap it was. Short ones take marks by turns.
SHORT_LEAPS = 126
_MARK = np.uint32(127 * MOST_ROWS)
_FULL_LEAP = _MARK


class Stack(NamedTuple):
    frames: Numbers
    batches: Integers  # [level, column]

    @classmethod
    def of(cls, root: Number, level: int) -> "Stack":
        frames = np.empty(level * _MOST_FRAMES * _FRAME, np.uint32)
        batches = np.zeros((level + 1, _STAGE + 1), np.int64)
        frames[_NODE], batches[level, _END] = root, _FRAME
        return cls(frames, batches)

    def waiting(self, level: int) -> Numbers:
        """The squares whose futures are unfinished when the work has reached this level."""
        return self.frames[_NODE : self.batches[level, _END] : _FRAME]

    def answer(self) -> Number:
        return np.uint32(self.frames[_ANSWER])


def forget_short_leaps(nodes: Numbers) -> None:
    nodes[nodes[:, FUTURE] & _MARK != _FULL_LEAP, FUTURE] = 0


@kernel
def work_on(squares: Squares, stack: Stack, level: int, power: int, rule: Code) -> int:
    """Go on from this level for a slice, and return the level reached: above the root's if done."""
    assert squares.nodes.shape[1] == COLUMNS  # so that the compiler multiplies by a constant
    frames = stack.frames
    while level < len(stack.batches) and not is_spent(squares):
        batch = stack.batches[level]
        if level == foot_level(rule):
            _evolve_all(squares, frames, batch, min(power, level - 2), _mark(level, power), rule)
            level += 1
        elif not batch[_STAGE]:
            _take_nine(squares, frames, batch)
        elif batch[_TURN] < batch[_END]:
            end = _stack_unknown(squares, frames, batch, _mark(level - 1, power))
            if end > batch[_END]:
                level -= 1
                _open(stack.batches[level], batch[_END], end)
        elif batch[_STAGE] == _NINE:
            _make_four(squares, frames, batch)
            if power < level - 2:
                _crop_four(squares, frames, batch, level - 1, rule)
        else:
            _conclude(squares, frames, batch, power >= level - 2, _mark(level, power))
            level += 1
    return level


@inline
def _open(batch: Integers, first: int, end: int) -> None:
    batch[_FIRST], batch[_END], batch[_STAGE] = first, end, 0


@inline
def _size(batch: Integers) -> int:
    return (batch[_END] - batch[_FIRST]) // _FRAME  # type: ignore[no-any-return]


@inline
def _at(batch: Integers, turn: int) -> Number:
    """Where a frame begins. Unsigned, it spares each index a test."""
    return np.uint32(batch[_FIRST] + turn * _FRAME)


@inline
def _mark(level: int, power: int) -> Number:
    return _FULL_LEAP if power >= level - 2 else np.uint32((power % SHORT_LEAPS + 1) * MOST_ROWS)


@inline
def _future(squares: Squares, square: Number) -> Number:
    return np.uint32(squares.nodes[square, FUTURE] & ~_MARK)


@inline
def _stack_unknown(squares: Squares, frames: Numbers, batch: Integers, mark: Number) -> int:
    """Stack the batch's next squares whose futures are not known, and return where they end."""
    nodes, at, end, stage = squares.nodes, batch[_TURN], batch[_END], batch[_STAGE]
    last, full = end, end + _BATCH * _FRAME
    nodes[NOTHING, FUTURE] = mark
    while at < last and end < full:
        for part in range(0 if stage == _NINE else _NINE, stage):
            square = frames[np.uint64(at + part)]
            if nodes[square, FUTURE] & _MARK != mark:
                nodes[square, FUTURE] = mark  # in advance, so that it is stacked only once
                frames[np.uint64(end + _NODE)] = square
                end += _FRAME
        at += _FRAME
    batch[_TURN] = at
    return end  # type: ignore[no-any-return]


@inline
def _evolve_all(
    squares: Squares, frames: Numbers, batch: Integers, power: int, mark: Number, rule: Code
) -> None:
    for turn in range(_size(batch)):
        expect_blocks(squares, frames[_at(batch, turn) + _NODE], rule)
    for turn in range(_size(batch)):
        node = frames[_at(batch, turn) + _NODE]
        squares.nodes[node, FUTURE] = evolve(squares, node, 1 << power, rule) | mark


@inline
def _take_nine(squares: Squares, frames: Numbers, batch: Integers) -> None:
    nodes = squares.nodes
    for turn in range(_size(batch)):
        at = _at(batch, turn)
        corners = children_of(nodes, frames[at + _NODE])
        frames[at], frames[at + 2], frames[at + 6], frames[at + 8] = corners
        for corner in corners:
            expect_node(squares, corner)
    for turn in range(_size(batch)):
        at = _at(batch, turn)
        nw, ne = children_of(nodes, frames[at]), children_of(nodes, frames[at + 2])
        sw, se = children_of(nodes, frames[at + 6]), children_of(nodes, frames[at + 8])
        order(squares, 5 * turn, at + 1, (nw[NE], ne[NW], nw[SE], ne[SW]))
        order(squares, 5 * turn + 1, at + 3, (nw[SW], nw[SE], sw[NW], sw[NE]))
        order(squares, 5 * turn + 2, at + 4, (nw[SE], ne[SW], sw[NE], se[NW]))
        order(squares, 5 * turn + 3, at + 5, (ne[SW], ne[SE], se[NW], se[NE]))
        order(squares, 5 * turn + 4, at + 7, (sw[NE], se[NW], sw[SE], se[SW]))
    deliver(squares, 5 * _size(batch), frames)
    batch[_TURN], batch[_STAGE] = batch[_FIRST], _NINE


@inline
def _make_four(squares: Squares, frames: Numbers, batch: Integers) -> None:
    for turn in range(_size(batch)):
        at = _at(batch, turn)
        for part in range(_NINE):
            frames[at + part] = _future(squares, frames[at + part])
        for quadrant in range(4):
            nw = at + quadrant + quadrant // 2
            four = frames[nw], frames[nw + 1], frames[nw + 3], frames[nw + 4]
            order(squares, 4 * turn + quadrant, at + _NINE + quadrant, four)
    deliver(squares, 4 * _size(batch), frames)
    batch[_TURN], batch[_STAGE] = batch[_FIRST], _FOUR


@inline
def _crop_four(squares: Squares, frames: Numbers, batch: Integers, level: int, rule: Code) -> None:
    """In a short leap no more time passes: the four only lose their rims."""
    for turn in range(4 * _size(batch)):
        place = _at(batch, turn // 4) + _NINE + turn % 4
        if level > foot_level(rule):
            order(squares, turn, place, middle(squares, frames[place]))
        elif frames[place]:
            frames[place] = evolve(squares, frames[place], 0, rule)
    if level > foot_level(rule):
        deliver(squares, 4 * _size(batch), frames)
    batch[_TURN] = batch[_END]


@inline
def _conclude(
    squares: Squares, frames: Numbers, batch: Integers, is_full: bool, mark: Number
) -> None:
    for turn in range(_size(batch)):
        at = _at(batch, turn)
        if is_full:
            for part in range(_NINE, _FOUR):
                frames[at + part] = _future(squares, frames[at + part])
        four = frames[at + 9], frames[at + 10], frames[at + 11], frames[at + 12]
        order(squares, turn, at + _ANSWER, four)
    deliver(squares, _size(batch), frames)
    for turn in range(_size(batch)):
        at = _at(batch, turn)
        squares.nodes[frames[at + _NODE], FUTURE] = frames[at + _ANSWER] | mark
    squares.state[WORK] += NODE_WORK * _size(batch)
