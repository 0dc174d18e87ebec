"""HashLife's hash tables, which compare a whole cache line of slots at once without branching.

A slot holds a row number, tagged with one byte of the row's hash, or 0 if it is free. One SIMD
comparison finds the slots of a line that have the right tag. A full line spills into the next.
"""

import numpy as np

from ..compiler import inline
from ..hashing import Numbers
from ..simd import aligned, broadcast, bytes_equal, load, lowest_bit, prefetch

Digest = np.uint32
Line = np.uint64  # the index of its first slot
Matches = np.uint64  # a bit for each byte of a line

MAX_ROWS = 1 << 24

_SLOTS = np.uint64(16)
_TOP_BYTES = np.uint64(0x8888888888888888)
_EVERY_BYTE = np.uint64(0x0101010101010101)


def empty_table(rows: int) -> Numbers:
    """Return an empty hash table with room for this many rows. Its size is a power of two."""
    slots = 16 << (rows // 12).bit_length()
    # The allocator returns only huge blocks to the system, and untouched slots use no memory.
    reserved = slots if slots <= 1 << 17 else 2 * MAX_ROWS
    return aligned((reserved // 2,)).view(np.uint32)[:slots]


def capacity(slots: Numbers) -> int:
    return len(slots) * 3 // 4


@inline
def prefetch_slot(slots: Numbers, digest: Digest) -> None:
    prefetch(slots, _first_line(slots, digest))


@inline
def guess(slots: Numbers, digest: Digest) -> np.uint32:
    """Return the row number that most likely has this hash, or 0, looking at one line only."""
    line = _first_line(slots, digest)
    return candidate(slots, line, _slots_with(slots, line, _tag(digest)))


@inline
def search(slots: Numbers, digest: Digest) -> tuple[Line, Matches]:
    """Return the first line with slots that match this hash, and a mask of those slots."""
    line = _first_line(slots, digest)
    return _probe(slots, digest, line, _slots_with(slots, line, _tag(digest)))


@inline
def search_next(slots: Numbers, digest: Digest, line: Line, found: Matches) -> tuple[Line, Matches]:
    """Continue a search, skipping the first of the matches that it has found."""
    return _probe(slots, digest, line, found & (found - np.uint64(1)))


@inline
def candidate(slots: Numbers, line: Line, found: Matches) -> np.uint32:
    """Return the row number in the first matching slot, or 0 if no slot matches."""
    return np.uint32(slots[_first_slot(line, found)] & (MAX_ROWS - 1) * (found != 0))


@inline
def insert(slots: Numbers, digest: Digest, number: int | np.uint32) -> None:
    line = _first_line(slots, digest)
    while _is_full(slots, line):
        line = _next_line(slots, line)
    free = _slots_with(slots, line, 0)
    slots[_first_slot(line, free)] = _tag(digest) * MAX_ROWS + number


@inline
def _probe(slots: Numbers, digest: Digest, line: Line, found: Matches) -> tuple[Line, Matches]:
    while not found and _is_full(slots, line):
        line = _next_line(slots, line)
        found = _slots_with(slots, line, _tag(digest))
    return line, found


@inline
def _first_line(slots: Numbers, digest: Digest) -> Line:
    return (np.uint64(digest) * np.uint64(len(slots)) >> np.uint64(32)) // _SLOTS * _SLOTS


@inline
def _next_line(slots: Numbers, line: Line) -> Line:
    return (line + _SLOTS) & (np.uint64(len(slots)) - _SLOTS)


@inline
def _is_full(slots: Numbers, line: Line) -> bool:
    return bool(slots[line + _SLOTS - np.uint64(1)])


@inline
def _tag(digest: Digest) -> int:
    return max(int(digest) & 255, 1)


@inline
def _slots_with(slots: Numbers, line: Line, tag: int) -> Matches:
    found: Matches = bytes_equal(load(slots, line), broadcast(np.uint64(tag) * _EVERY_BYTE))
    return found & _TOP_BYTES


@inline
def _first_slot(line: Line, found: Matches) -> np.uint64:
    return line + np.uint64((lowest_bit(found) >> 2) & 15)
