"""Test whether a pattern has returned. Every period that the app reports is found here."""

import math

import numpy as np

from ..life import Board
from ..life.box import Box, Point
from ..life.cells import Grid
from ..life.edges import Edges
from .walls import delays_a_birth


def displacement(start: Board, board: Board) -> Point | None:
    """Return how far `start` has moved if `board` repeats it, or None if it does not."""
    age, edges = board.generation - start.generation, board.edges
    if board.population != start.population or (board.rule.alternates and age % 2):
        return None
    if not (edges or board.rule.has_marks):
        return board.cells.shift_from(start.cells)
    if board.cells == start.cells:
        return None if delays_a_birth(start) else (0, 0)
    # Walls and twisted seams make one place unlike another, and so do dead edges.
    if not edges or board.rule.has_marks or edges.twist:
        return None
    if edges.wrap:
        return _round_seams(start, board, edges, age * board.rule.neighbourhood.reach)
    shift = board.cells.shift_from(start.cells)
    along_strip = shift and not shift[0 if edges.width else 1]
    return shift if along_strip and edges.is_endless else None


def _round_seams(start: Board, board: Board, edges: Edges, reach: int) -> Point | None:
    """Find the displacement on a torus or a tube. A shifted seam's axis is matched first."""
    was, box = start.extent, board.extent
    assert was
    assert box
    if was[2:] != box[2:]:
        return None
    before = start.grid(was)
    first, second = (0, 1) if edges.shift[1] else (1, 0)

    def slides(box: Box, axis: int) -> list[Box]:
        """Return the box moved along x or y to each place where its line sums match."""
        if not (edges.width, edges.height)[axis]:
            return [box]
        rolls = _rolls(before.sum(axis), board.grid(box).sum(axis), reach)
        return [box.moved(0, d) if axis else box.moved(d, 0) for d in rolls]

    boxes = (both for one in slides(box, first) for both in slides(one, second))
    found = next((box for box in boxes if np.array_equal(board.grid(box), before)), None)
    return found and (found.x - was.x, found.y - was.y)


def _rolls(before: Grid, now: Grid, reach: int) -> list[int]:
    """Return the rotations, within the speed of light, that turn one list of sums into another."""
    reach = min(reach, len(now) // 2)
    peak = int(before.argmax())
    likely = (d for d in range(-reach, reach + 1) if now[(peak + d) % len(now)] == before[peak])
    return sorted((d for d in likely if np.array_equal(np.roll(before, d), now)), key=abs)


def periods_a_lap(shift: Point, edges: Edges) -> int:
    """Return how many moves by `shift` bring a pattern back to its place on a torus."""
    count, sides = 1, (edges.width, edges.height)
    for axis in (0, 1) if edges.shift[1] else (1, 0):
        left = edges.fold(count * shift[0], count * shift[1])[axis]
        count *= sides[axis] // math.gcd(sides[axis], left)
    return count
