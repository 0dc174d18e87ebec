"""Helpers for leaves: 64×64 squares of cells with a word for each row, lowest bit leftmost."""

import numpy as np
from numpy.typing import NDArray

from ... import budget
from ...messages import TooLarge

LEAF_LEVEL = 6
SIDE = 1 << LEAF_LEVEL
MAX_LEAVES = 1 << 18  # 128 MB
_FEW_ROWS = 16

Bitmap = NDArray[np.bool_]
Grid = NDArray[np.uint8]  # a state for each cell
Words = NDArray[np.uint64]
Integers = NDArray[np.int64]

FULL_ROW = ~np.uint64(0)


def check_count(leaves: int) -> None:
    """Refuse a pattern with too many leaves, or claim the memory needed to build them."""
    if leaves > MAX_LEAVES:
        raise TooLarge(
            "The pattern is too large: it needs more than %(most)s MB of memory.",
            most=(MAX_LEAVES * SIDE * 8) >> 20,
        )
    budget.claim(4 * leaves * SIDE * 8)
    budget.tick()


def unpack(words: Words) -> Bitmap:
    """Expand each 64-bit word into 64 booleans along a new last axis."""
    octets = np.ascontiguousarray(words, "<u8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little").view(bool)


def pack(bitmap: Bitmap) -> Words:
    """Pack the 64 booleans along the last axis into one word."""
    return np.ascontiguousarray(np.packbits(bitmap, axis=-1, bitorder="little")).view("<u8")[..., 0]


def shrunk(leaves: Words, level: int) -> Bitmap:
    """Scale leaves down by ``2 ** level``. A pixel is set if any of its cells is alive."""
    for step in range(level):
        leaves = leaves[:, ::2] | leaves[:, 1::2]
        leaves |= leaves >> np.uint64(1 << step)
    return unpack(leaves)[..., :: 1 << level]


def counted(leaves: Words, level: int) -> np.ndarray:
    """Scale leaves down by ``2 ** level``, counting the live cells in each pixel."""
    if level < 3:
        # A row of a pixel's cells is one integer with a byte each, so rows add without a carry.
        rows = unpack(leaves).view(f"u{1 << level}")
    else:
        words = np.ascontiguousarray(leaves, "<u8")[..., None]
        rows = np.bitwise_count(words.view(f"u{1 << (level - 3)}"))
        rows = rows if level == 3 else rows.astype(np.uint16)
    for _ in range(level):
        rows = rows[:, ::2] + rows[:, 1::2]
    if level >= 3:
        return rows
    # Multiplying by 0x0101... gathers the sum of all bytes in the highest.
    gathered: np.ndarray = rows * (np.iinfo(rows.dtype).max // 255) >> 8 * (rows.itemsize - 1)
    return gathered.astype(np.uint8)


def transposed(leaves: Words) -> Words:
    """Exchange the rows and columns of each leaf."""
    batches = np.array_split(leaves, len(leaves) // 1024 + 1)
    return np.concatenate([pack(unpack(batch).swapaxes(1, 2)) for batch in batches])


def lowest_bit(word: int) -> int:
    return (word & -word).bit_length() - 1


def distinct(rows: np.ndarray) -> tuple[np.ndarray, Integers]:
    """Return a table's distinct rows, and the index of each original row among them.

    A row of zeros, if there is one, comes first.
    """
    rows = np.ascontiguousarray(rows)
    as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    if len(rows) <= _FEW_ROWS:  # the usual case, in which plain Python is quicker than np.unique
        listed = as_bytes.tolist()
        different = sorted(set(listed))
        inverse = np.array([different.index(row) for row in listed], np.int64)
        return rows.take([listed.index(row) for row in different], axis=0), inverse
    _, first, inverse = np.unique(as_bytes, return_index=True, return_inverse=True)
    return rows[first], inverse
