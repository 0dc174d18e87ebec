"""What a pattern is, or what becomes of it.

It is run a generation at a time until it returns or dies. A bounded board must repeat in
the end. On the plane spaceships may fly off for ever, so `outlook` is consulted now and then.
"""

import hashlib

import numpy as np

from ..life import Board, Outgrown, advance
from ..life.box import Point
from ..life.cells import Tiles
from .identity import Identity, periodic, settles
from .outlook import look, quiet_census
from .slices import Steps

MAX_GENERATIONS = 100_000

_MAX_EFFORT = 40 << 30  # bytes of cells stepped: about half a minute
_FIRST_LOOK = 128


def identify(start: Board, limit: int = MAX_GENERATIONS) -> Steps[Identity]:
    """Progress is in generations searched."""
    board, effort, next_look = start, 0, _FIRST_LOOK
    populations = [start.population]
    seen = {_digest(start): 0} if start.edges else {}
    while board.population:
        age = len(populations)
        if age > limit or effort > _MAX_EFFORT:
            return Identity("unknown", age - 1)
        try:
            board = advance(board)
        except Outgrown:
            return Identity("unknown", age - 1)
        populations.append(board.population)
        effort += board.cells.nbytes * (
            1 if isinstance(board.cells, Tiles) and not board.edges else 20
        )
        yield age

        if board.population == start.population and (shift := _shift(start, board, age)):
            return periodic(start, age, shift)
        if start.edges:
            if (first := seen.setdefault(_digest(board), age)) < age:
                final = advance(start, first)
                objects = yield from quiet_census(final, age)
                return settles(age, final, age - first, objects)
        elif age == next_look:
            next_look += max(64, age // 8)
            if identity := (yield from look(start, board, populations)):
                return identity
    return Identity("dies", len(populations) - 1, lifespan=board.generation, final=board)


def _shift(start: Board, board: Board, age: int) -> Point | None:
    """How far the start has moved, if the board is the start again."""
    if not board.edges:
        return board.cells.shift_from(start.cells)
    if board.cells == start.cells:
        return 0, 0
    if not board.edges.wrap:
        return None
    before, now = (b.cells.bitmap(board.edges.box) for b in (start, board))
    across, down = (_rolls(before.sum(axis), now.sum(axis), age) for axis in (0, 1))
    shifts = ((dx, dy) for dx in across for dy in down)
    return next((s for s in shifts if np.array_equal(np.roll(before, s, (1, 0)), now)), None)


def _rolls(before: np.ndarray, now: np.ndarray, age: int) -> list[int]:
    """The rotations, within the speed of light, that turn one row of sums into the other."""
    reach = min(age, len(now) // 2)
    peak = int(before.argmax())
    likely = (d for d in range(-reach, reach + 1) if now[(peak + d) % len(now)] == before[peak])
    return sorted((d for d in likely if np.array_equal(np.roll(before, d), now)), key=abs)


def _digest(board: Board) -> bytes:
    assert board.edges
    return hashlib.blake2b(
        np.packbits(board.cells.bitmap(board.edges.box)).tobytes(), digest_size=16
    ).digest()
