"""Stepping by sums of shifted arrays: slow, but there is nothing to compile."""

import numpy as np

from ..board import Board, count_neighbours
from ..box import Box
from ..cells import Cells, from_bitmap


def arena(board: Board, generations: int) -> Box:
    """Every cell that can come alive in that time."""
    return board.edges.box if board.edges else (board.extent or Box(0, 0, 0, 0)).grown(generations)


def step(board: Board, generations: int) -> Cells:
    box = arena(board, generations)
    wrap = board.edges and board.edges.wrap
    bitmap = board.cells.bitmap(box)
    for _ in range(generations):
        counts = count_neighbours(np.pad(bitmap, 1, "wrap") if wrap else np.pad(bitmap, 1))
        bitmap = board.rule.fates(bitmap, counts)
    return from_bitmap(bitmap).moved(box.x, box.y)
