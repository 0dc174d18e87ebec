"""A pattern over many generations: as a filmstrip, and as a curve of its population."""

import time
from typing import NamedTuple

from ..life import Board, advance
from ..life.box import Box, enclosing

_SAMPLES = 240


class Filmstrip(NamedTuple):
    boards: list[Board]
    box: Box  # one frame of reference that holds them all


def filmstrip(board: Board, length: int) -> Filmstrip:
    boards = [board]
    while len(boards) < length:
        boards.append(advance(boards[-1]))
    boxes = [box for b in boards if (box := b.extent)] or [Box(0, 0, 1, 1)]
    return Filmstrip(boards, enclosing(boxes).grown(0 if board.edges else 1))


def populations(board: Board, generations: int, seconds: float) -> dict[int, int]:
    """The population by generation, sampled evenly, for as far as the time allows."""
    deadline = time.monotonic() + seconds
    stride = -(-generations // _SAMPLES) | 1  # odd, so that period-2 parts show both phases
    end = board.generation + generations
    curve = {board.generation: board.population}
    while board.generation < end and (left := deadline - time.monotonic()) > 0:
        board = advance(board, min(stride, end - board.generation), seconds=left)
        curve[board.generation] = board.population
    return curve
