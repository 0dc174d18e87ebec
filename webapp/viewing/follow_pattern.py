"""Keeping up with a pattern: gliding along with what travels, or backing away from what spreads."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..analysis.moving_objects import MovingObject
from ..life import Board
from ..life.box import Box
from ..life.cells import Cells
from .view import Screen, Track, View

_NOSE = Fraction(1, 4)  # of the screen: how far ahead of its middle an engine's front is kept
_BLOCK_LEVEL = 3  # a block is 8 by 8 cells, which a byte a row can count
_CROWD = 14  # cells in a block: more than the small spaceships have
_MOST_SEARCHED = 4_000_000  # cells; in a wider view, the pattern is followed whole


def tracking(view: View, board: Board, traveller: MovingObject, screen: Screen) -> View:
    """The view at its own zoom, on a spaceship, or a little behind an engine to show its trail."""
    box, (dx, dy), period, leaves_trail = traveller
    sight = view.sight(screen)
    ahead = Fraction(leaves_trail, max(abs(dx), abs(dy)))
    x = box.x + Fraction(box.width, 2) + ahead * dx * (Fraction(box.width, 2) - _NOSE * sight.width)
    y = (
        box.y
        + Fraction(box.height, 2)
        + ahead * dy * (Fraction(box.height, 2) - _NOSE * sight.height)
    )
    return replace(view.centred(x, y), follows=True, track=Track(dx, dy, period, board.generation))


def followed(view: View, board: Board, screen: Screen) -> View:
    """The view for this generation: the same object, if it need not move."""
    if not view.follows or not (bounds := board.cells.bounds):
        return view
    if view.track:
        glided = view.glided(board.generation)
        if (glided.sight(screen) & bounds).area:
            return glided
        view = replace(view, track=None)  # what it tracked is no more
    sight = view.sight(screen)
    if sight.covers(_padded(bounds)) or (board.edges and sight.covers(board.edges.box)):
        return view
    if 2 * bounds.span <= min(sight.width, sight.height):
        return view.centred_on(bounds)
    around = sight.grown(sight.span // 2) & bounds
    if around.area > _MOST_SEARCHED:
        return _widened(view, board, bounds)
    if crowd := _crowd(board.cells, around):
        return view if sight.covers(_padded(crowd)) else _widened(view, board, crowd)
    is_lost = not board.cells.bitmap(sight & bounds).any()
    return _widened(view.centred_on(bounds), board, bounds) if is_lost else view


def _crowd(cells: Cells, searched: Box) -> Box | None:
    """The box round the places where cells are many. Escaping gliders are no part of it."""
    side, blocks = 1 << _BLOCK_LEVEL, searched.coarsened(_BLOCK_LEVEL)
    if not searched.area:
        return None
    rows = np.packbits(cells.bitmap(Box(*(number * side for number in blocks))), axis=1)
    counts = np.bitwise_count(rows).reshape(blocks.height, side, blocks.width).sum(axis=1)
    ys, xs = (counts >= _CROWD).nonzero()
    if not len(xs):
        return None
    crowd = Box.between(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1)
    return Box(*(number * side for number in crowd.moved(blocks.x, blocks.y))).grown(side // 2)


def _padded(box: Box) -> Box:
    """With a margin, which is deeper at the foot, where a caption may lie."""
    return box._replace(height=box.height + box.height // 6).grown(1 + box.span // 32)


def _widened(view: View, board: Board, box: Box) -> View:
    """With room to spare, so that the next step back is not soon."""
    room = view.room | _padded(box).grown(box.span // 10)
    if board.edges:
        room &= board.edges.box
    wider = View.fitting(board, room)
    return replace(wider, width=room.width, height=room.height, follows=True)
