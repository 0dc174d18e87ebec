"""Find whether a cluster of cells repeats where it lies, among the board's edges and walls."""

from dataclasses import replace

from ..life import Board, advance
from ..life.box import Box, Point, enclosing
from ..life.cells import Cells
from ..life.edges import Edges
from .generation_ranges import generations
from .periodic_objects import MAX_OBJECT_CELLS, Cycle, find_cycle, parity_of, population_limit
from .periods import displacement
from .shapes import Shape, bounds, cells_of, moved, shape_of, wrapped
from .walls import base_rule

_MAX_KEPT = 100_000  # the most cells kept over all phases of a large cluster


def find_cycle_on_board(board: Board, shape: Shape, max_period: int) -> Cycle | None:
    """Return the shape's cycle in its place on a board that has been through `without_marks`."""
    if len(shape) > MAX_OBJECT_CELLS:
        return _cycle_in_surroundings(board, shape, min(max_period, _MAX_KEPT // len(shape) + 1))
    free = find_cycle(shape, board, max_period)
    if not (board.edges or board.marks):
        return free
    box, reach = bounds(shape), board.rule.neighbourhood.reach
    if free:
        path = enclosing(bounds(free.phase(n)) for n in range(free.period + 1)).moved(box.x, box.y)
    else:
        path = box.grown(max_period * reach)
    if _has_room(path, board) or (free and _ignores_surroundings(board, shape, free)):
        return free
    return _cycle_in_surroundings(board, shape, max_period)


def _has_room(path: Box, board: Board) -> bool:
    edges, margin = board.edges, path.grown(board.rule.neighbourhood.reach)
    if board.marks and (board.marks & margin or (edges and not edges.box.covers(margin))):
        return False
    if not edges:
        return True
    if edges.wrap and edges.is_plain:  # on a torus it only must not reach itself
        return edges.box.covers(margin._replace(x=0, y=0))
    return edges.box.covers(margin if edges.wrap else path)


def _ignores_surroundings(board: Board, shape: Shape, free: Cycle) -> bool:
    """Return whether the shape evolves for a whole period just as it would on the plane."""
    if free.is_gun:
        return False
    alone, (x, y) = _alone(board, shape, free.period)
    box = bounds(shape).moved(-x, -y)
    return all(
        shape_of(later.cells) == wrapped(moved(free.phase(n), box.x, box.y), later.edges)
        for n, later in enumerate(generations(advance(alone), free.period), 1)
    )


def _cycle_in_surroundings(board: Board, shape: Shape, max_period: int) -> Cycle | None:
    alone, (x, y) = _alone(board, shape, max_period)
    box = bounds(shape)
    others: list[Cells] = []  # the phases after the first
    for later in generations(advance(alone), max_period):
        if not 0 < later.population < population_limit(shape, board.rule):
            break
        if shift := displacement(alone, later):
            phases = [moved(shape, -box.x, -box.y)]
            phases += [moved(shape_of(cells), x - box.x, y - box.y) for cells in others]
            rule = base_rule(board.rule)
            return Cycle(tuple(phases), rule, parity_of(board), shift, is_nameless=True)
        others.append(later.cells)
    return None


def _alone(board: Board, shape: Shape, max_period: int) -> tuple[Board, Point]:
    """Put the shape alone on the part of the board that it can reach, and give that corner too."""
    edges, corner = board.edges, (0, 0)
    if edges and edges.is_plain and not board.marks:
        box = bounds(shape)
        arena = box.grown((max_period + 1) * board.rule.neighbourhood.reach)
        if not edges.wrap:
            arena &= edges.box
        if arena.width > edges.width:
            arena = arena._replace(x=box.x, width=edges.width)
        if arena.height > edges.height:
            arena = arena._replace(y=box.y, height=edges.height)
        edges, corner = Edges(arena.width, arena.height, edges.wrap), (arena.x, arena.y)
    cells = cells_of(wrapped(moved(shape, -corner[0], -corner[1]), edges))
    return replace(board, cells=cells, edges=edges), corner
