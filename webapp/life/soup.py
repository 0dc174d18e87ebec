"""Fill a box with random cells, always the same ones for the same seed."""

import hashlib

import numpy as np

from .. import budget
from .box import Box
from .cells import Cells, from_grid
from .edges import check_size


def soup(box: Box, percent: int, seed: str, states: int = 2) -> Cells:
    """Fill the box so that each cell is alive with the given chance, in any state above 0."""
    check_size(box.width, box.height)
    budget.claim(5 * box.area)
    # A hash, unlike a library's generator, gives the same stream in every version.
    rows = (
        hashlib.shake_128(f"{seed}/{y}".encode()).digest(2 * box.width) for y in range(box.height)
    )
    threshold = percent * 2**16 // 100
    draws = (np.frombuffer(row, "<u2") for row in rows)
    grid = [((draw < threshold) * (1 + draw % (states - 1))).astype(np.uint8) for draw in draws]
    return from_grid(np.array(grid), box.x, box.y)
