"""A rule of counts applied to every bit of a word at once.

A number is held as one word per binary digit, so a few bitwise operations add up
the neighbours of 64 cells, or of 512 in lanes.
"""

from typing import NamedTuple

import numpy as np

from ...cells.leaves import Words
from ...rules import CONWAY
from ..compiler import generic, inline
from ..kernel_kinds import SURVIVAL, as_counts
from ..simd import Lanes, gate, load, spread

CONWAY_BITS = as_counts(CONWAY.transitions)


class Row(NamedTuple):
    """Cells, those beside each, and the sum of those as a digit of ones and a digit of twos."""

    cells: Lanes
    left: Lanes
    right: Lanes
    beside_ones: Lanes
    beside_twos: Lanes


@generic
@inline
def is_conway(rule: int) -> bool:
    """If so, passing the rule as a constant takes the test out of an inner loop."""
    return rule == CONWAY_BITS


@generic
@inline
def effort(rule: int) -> int:
    """The work of `next_cells`."""
    return 1


@inline
def summed(west: Lanes, cells: Lanes, east: Lanes) -> Row:
    """Add each cell's left and right neighbours, taking one from the word on each side."""
    return beside((cells << 1) | (west >> 63), cells, (cells >> 1) | (east << 63))


@inline
def beside(left: Lanes, cells: Lanes, right: Lanes) -> Row:
    return Row(cells, left, right, left ^ right, left & right)


@inline
def row_at(words: Words, west: int, centre: int, east: int) -> Row:
    return summed(load(words, west), load(words, centre), load(words, east))


@generic
@inline
def next_cells(above: Row, row: Row, below: Row, rule: int) -> Lanes:
    """The cells of the middle row, a generation later."""
    above_ones, above_twos = _three_across(above)
    below_ones, below_twos = _three_across(below)
    ones, carried_twos = _add(above_ones, below_ones, row.beside_ones)
    partial_twos, partial_fours = _add(above_twos, below_twos, row.beside_twos)

    if rule == CONWAY_BITS:
        # Two or three neighbours means a single two; with the one it is three.
        return _is_one(partial_twos, partial_fours, carried_twos) & (ones | row.cells)

    twos, carried_fours = partial_twos ^ carried_twos, partial_twos & carried_twos
    fours, eight = partial_fours ^ carried_fours, partial_fours & carried_fours
    to_3 = choose(twos, _fates(rule, 2, ones, row), _fates(rule, 0, ones, row))
    to_7 = choose(twos, _fates(rule, 6, ones, row), _fates(rule, 4, ones, row))
    return choose(eight, _fate(rule, 8, row), choose(fours, to_7, to_3))


@inline
def _three_across(row: Row) -> tuple[Lanes, Lanes]:
    return _add(row.left, row.right, row.cells)


@inline
def _add(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """A full adder: the sum's low digit, and the carry."""
    return _odd(a, b, c), _majority(a, b, c)


@gate
def _odd(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return a ^ b ^ c


@gate
def _majority(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return (a & b) | ((a ^ b) & c)


@gate
def _is_one(ones: Lanes, twos: Lanes, more: Lanes) -> Lanes:
    """Whether a number of two digits and one more digit add up to one."""
    return ((ones ^ more) | twos) ^ twos


@inline
def choose(condition: Lanes, if_set: Lanes, if_clear: Lanes) -> Lanes:
    return if_clear ^ (condition & (if_set ^ if_clear))


@inline
def _fates(rule: int, even: int, ones: Lanes, row: Row) -> Lanes:
    """The fates of cells with `even` neighbours, or one more where `ones` is set."""
    return choose(ones, _fate(rule, even + 1, row), _fate(rule, even, row))


@inline
def _fate(rule: int, neighbours: int, row: Row) -> Lanes:
    # Negating a bit fills a word with it.
    survives = spread(np.uint64(-((rule >> (SURVIVAL + neighbours)) & 1)))
    is_born = spread(np.uint64(-((rule >> neighbours) & 1)))
    return choose(row.cells, survives, is_born)
