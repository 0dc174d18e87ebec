"""Turn cells into arrays of dots. From afar, each dot stands for a square block of cells."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

import numpy as np

from ..life.box import Box
from ..life.cells import EMPTY, Cells, Grid, Tiles, in_state
from ..life.cells.leaves import LEAF_LEVEL, SIDE, unpack
from ..life.rules import Rule
from .palettes import Palette, with_tones

_SORTED_STATES = 8  # each takes a pass over the cells
# With fewer frames, or more tiles in one, it is quicker to crop each frame by itself.
_FEW_FRAMES, _FEW_TILES = 4, 64

_TONES = 6
# The shares of live cells between which tones differ. Most of Life is far sparser than a soup.
_SPARSE, _DENSE = 1 / 512, 3 / 4


def cropped(frames: Sequence[Cells], box: Box) -> Grid:
    """Return the state of each cell in the box, as ``grid[frame, y, x]``."""
    lowest, *others = zip_longest(*(cells.planes for cells in frames), fillvalue=EMPTY)
    grid = bitmaps(lowest, box)
    for digit, planes in enumerate(others, 1):
        grid |= bitmaps(planes, box) * np.uint8(1 << digit)
    return grid


def bitmaps(frames: Sequence[Cells], box: Box, level: int = 0) -> Grid:
    """Stack each frame's `Cells.bitmap`. The tiles of small frames are all unpacked together."""
    forms = [form for cells in frames if isinstance(form := cells.form, Tiles)]
    counts = [len(form.leaves) for form in forms]
    are_small = len(forms) == len(frames) and max(counts) <= _FEW_TILES
    if level or len(frames) < _FEW_FRAMES or not (are_small and box.area):
        return np.array([cells.bitmap(box, level) for cells in frames]).view(np.uint8)
    tiles = Tiles(
        np.concatenate([form.places for form in forms]),
        np.concatenate([form.leaves for form in forms]),
    )
    cover, left, top = box.coarsened(LEAF_LEVEL), box.x % SIDE, box.y % SIDE
    numbers, places = tiles.squares(cover, LEAF_LEVEL)
    frame = np.arange(len(frames)).repeat(counts)[numbers]
    words = np.zeros((len(frames), cover.height, SIDE, cover.width), np.uint64)
    words[frame, places[:, 1], :, places[:, 0]] = tiles.leaves[numbers]
    rows = words.reshape(len(frames), -1, cover.width)[:, top : top + box.height]
    bits = unpack(rows).reshape(len(frames), box.height, -1)
    return np.ascontiguousarray(bits[..., left : left + box.width]).view(np.uint8)


def dots(states: Cells, rule: Rule, box: Box, level: int = 0) -> Grid:
    """Return a state for each block of side ``2 ** level``, in a box that counts such blocks.

    A block with several states shows a live one, or else the lowest. High states are only blended.
    """
    if len(states.planes) == 1:
        return states.bitmap(box, level).view(np.uint8)
    if not level:
        return states.grid(box)
    grid = np.zeros((box.height, box.width), np.uint8)
    if 1 << len(states.planes) > _SORTED_STATES:
        for digit, plane in enumerate(states.planes):
            grid |= plane.bitmap(box, level).view(np.uint8) << digit
        grid = grid.clip(max=rule.states - 1)
    falling = np.arange(min(rule.states, _SORTED_STATES) - 1, 0, -1, dtype=np.uint8)
    for state in falling[rule.alive(falling).argsort(kind="stable")].tolist():
        grid[in_state(states, state).bitmap(box, level)] = state
    return grid


def densities(cells: Cells, box: Box, level: int) -> Grid:
    """Return how full each block is, on a logarithmic scale: 0 if empty, otherwise 1 to 255."""
    if level >= LEAF_LEVEL:
        return _scaled(cells.shares(box, level), _SPARSE)
    counts = cells.counts(box, level)
    return looked_up(_scale(level), counts)


@lru_cache
def _scale(level: int) -> bytes:
    return _scaled(np.arange(4**level + 1) / 4**level, max(4**-level, _SPARSE)).tobytes()


def _scaled(shares: np.ndarray, sparse: float) -> Grid:
    scaled, occupied = np.zeros(shares.shape, np.uint8), shares > 0
    scaled[occupied] = np.interp(np.log(shares[occupied]), np.log([sparse, _DENSE]), [1, 255])
    return scaled


def toned(numbers: Grid, dense: Grid, colours: Palette, first: int = 1) -> tuple[Grid, Palette]:
    """Split each colour from the `first` on into tones of density, as many as fit in a byte."""
    count = len(colours.light) - first
    tones = min((256 - first) // count, _TONES)
    faintest = bytes([*range(first), *range(first, first + count * tones, tones)])
    tone = bytes(density * tones // 256 for density in range(256))
    return looked_up(faintest, numbers) + looked_up(tone, dense), with_tones(colours, first, tones)


def looked_up(table: bytes, numbers: np.ndarray) -> Grid:
    """Return ``table[numbers]``. For bytes, Python does this several times as fast as NumPy."""
    if numbers.itemsize > 1:
        return np.frombuffer(table, np.uint8).take(numbers)
    return np.ndarray(numbers.shape, np.uint8, numbers.tobytes().translate(table.ljust(256)))
