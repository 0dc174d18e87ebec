"""Build sets of cells from bitmaps, points and horizontal runs."""

from collections.abc import Iterable

import numpy as np

from ...messages import TooLarge
from ..box import Box, Point
from .cells import Cells
from .leaves import FULL_ROW, LEAF_LEVEL, SIDE, Bitmap, Integers, check_count, pack
from .tiles import REACH, Tiles

# Cells that are listed one by one, or run by run, may lie this far apart.
MAX_SPAN = 2_000_000_000

EMPTY = Cells(Tiles(np.zeros((0, 2), np.int64), np.zeros((0, SIDE), np.uint64)))


def from_bitmap(bitmap: Bitmap, x: int = 0, y: int = 0) -> Cells:
    """Build cells from ``bitmap[y, x]``, with its top left corner at (x, y)."""
    if not bitmap.size:
        return EMPTY
    box = Box(x, y, *bitmap.shape[::-1])
    if box.reach > REACH:
        return from_bitmap(bitmap).moved(x, y)
    cover = box.coarsened(LEAF_LEVEL)
    whole = np.zeros((cover.height * SIDE, cover.width * SIDE), bool)
    whole[box.within(Box(*(n * SIDE for n in cover)))] = bitmap
    tiles = Tiles.of_grid(pack(whole.reshape(len(whole), -1, SIDE)).T)
    return Cells(Tiles(tiles.places + np.array([cover.x, cover.y]), tiles.leaves))


def from_points(points: Iterable[Point]) -> Cells:
    """Build cells from (x, y) pairs, which may be any distance from the origin."""
    listed = list(points)
    if not listed:
        return EMPTY
    if len(listed) == 1 and max(map(abs, listed[0])) < MAX_SPAN:  # a click: many times quicker
        (column, bit), (row, word) = (divmod(int(n), SIDE) for n in listed[0])
        leaves = np.zeros((1, SIDE), np.uint64)
        leaves[0, word] = 1 << bit
        return Cells(Tiles(np.array([[column, row]]), leaves))
    xs, ys = zip(*listed, strict=True)
    left, top = min(xs) // SIDE * SIDE, min(ys) // SIDE * SIDE
    check_span(max(max(xs) - min(xs), max(ys) - min(ys)))
    if max(abs(left), abs(top)) < MAX_SPAN:
        left = top = 0
    x, y = np.array([x - left for x in xs]), np.array([y - top for y in ys])
    return Cells(from_runs(x, y, np.ones_like(x))).moved(left, top)


def from_runs(x: Integers, y: Integers, length: Integers) -> Tiles:
    """Build tiles from horizontal runs of live cells, each a start and a positive length."""
    first, last = x >> LEAF_LEVEL, (x + length - 1) >> LEAF_LEVEL
    words = last - first + 1
    check_count(int((words - 1).sum()) // 8)  # the arrays below take an eighth of a leaf a word

    # Cut each run into the words that it crosses.
    run = np.repeat(np.arange(len(x)), words)
    column = np.arange(len(run)) - (words.cumsum() - 1 - last)[run]
    start = x[run] - column * SIDE
    dead_before = np.maximum(start, 0).astype(np.uint64)
    dead_after = np.maximum(SIDE - start - length[run], 0).astype(np.uint64)
    return Tiles.of_words(column, y[run], (FULL_ROW << dead_before) & (FULL_ROW >> dead_after))


def check_span(span: int) -> None:
    if span > MAX_SPAN:
        raise TooLarge(
            "The pattern is too large: it is more than %(most)s cells across. "
            "The macrocell format has no such limit.",
            most=MAX_SPAN,
        )
