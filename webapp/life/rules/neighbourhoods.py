"""Neighbourhoods (Moore, von Neumann and others), which say which cells can affect a cell."""

from typing import Literal, NamedTuple

import numpy as np

from ...caching import memoized
from ..box import Point
from ..cells import Bitmap

# A 3×3 square in reading order, as steps from its middle.
SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
NW, N, NE, W, CENTRE, E, SW, S, SE = SQUARE

Shape = Literal["Moore", "von Neumann", "circular", "hexagonal", "one-dimensional"]


class Neighbourhood(NamedTuple):
    shape: Shape
    reach: int = 1

    @property
    def mask(self) -> Bitmap:
        """A square bitmap, centred on a cell, in which it and its neighbours are set."""
        return _mask(self)

    @property
    def size(self) -> int:
        """The number of neighbours."""
        return int(self.mask.sum()) - 1

    def holds(self, step: Point) -> bool:
        return bool(self.mask[self.reach + step[1], self.reach + step[0]])

    @property
    def rows(self) -> np.ndarray:
        """For each row of the mask, its first set column and the column after its last."""
        first = self.mask.argmax(axis=1)
        return np.stack([first, first + self.mask.sum(axis=1)], axis=1)

    def counts(self, alive: Bitmap) -> np.ndarray:
        """Count each cell's live neighbours, leaving out a border as wide as the range."""
        reach = self.reach
        height, width = (side - 2 * reach for side in alive.shape)
        before = np.zeros((len(alive), width + 2 * reach + 1), np.int32)
        np.cumsum(alive, axis=1, out=before[:, 1:])
        counts = -alive[reach:-reach, reach:-reach].astype(np.int32)
        for dy, (first, end) in enumerate(self.rows.tolist()):
            rows = before[dy : dy + height]
            counts += rows[:, end : end + width] - rows[:, first : first + width]
        return counts


@memoized(16)
def _mask(neighbourhood: Neighbourhood) -> Bitmap:
    reach = neighbourhood.reach
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    masks: dict[Shape, Bitmap] = {
        "Moore": np.ones_like(x, bool),
        "von Neumann": abs(x) + abs(y) <= reach,
        "circular": x * x + y * y <= reach * reach + reach,
        "hexagonal": abs(x - y) <= reach,  # rows of hexagons, each half a cell left of the last
        "one-dimensional": y == 0,
    }
    return masks[neighbourhood.shape]


MOORE = Neighbourhood("Moore")
VON_NEUMANN = Neighbourhood("von Neumann")
HEXAGONAL = Neighbourhood("hexagonal")
