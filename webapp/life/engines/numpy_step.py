"""Step a board with plain NumPy, which is slow but works before the kernels are compiled."""

import numpy as np

from ..board import Board
from ..box import Box
from ..cells import Cells, from_grid
from ..cells.leaves import Integers
from ..edges import Edges


def arena(board: Board, generations: int) -> Box:
    """Return a box around every cell that can change within that many generations."""
    reach = generations * board.rule.neighbourhood.reach
    box = (board.extent or Box(0, 0, 0, 0)).grown(reach)
    return board.edges.spanning(box) if board.edges else box


def step(board: Board, generations: int) -> Cells:
    box = arena(board, generations)
    reach = board.rule.neighbourhood.reach
    outer = box.grown(reach)
    grid = board.states.grid(outer)
    border, sources = border_sources(board.edges, box, reach, outer)
    for generation in range(board.generation, board.generation + generations):
        grid.flat[border] = grid.flat[sources]
        grid[box.within(outer)] = board.rule.program(generation).step(grid)
    return from_grid(grid[box.within(outer)], box.x, box.y)


def border_sources(
    edges: Edges | None, box: Box, reach: int, outer: Box
) -> tuple[Integers, Integers]:
    """Return the cells just beyond edges that wrap, and the cells inside that they copy.

    Both are flat indices into an array of the outer box.
    """
    border, sources = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for piece, x, y in edges.folds(box.grown(reach)) if edges and edges.wrap else ():
        if not piece.covers(box):
            rows, columns = np.ogrid[piece.within(outer)]
            border.append((rows * outer.width + columns).ravel())
            sources.append(((y - outer.y) * outer.width + x - outer.x).ravel())
    return np.concatenate(border), np.concatenate(sources)
