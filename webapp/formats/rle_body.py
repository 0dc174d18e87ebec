"""Decode and encode the runs of an RLE file, using NumPy on whole arrays."""

import re
from collections.abc import Iterator

import numpy as np

from ..life.cells import Cells, Tiles, from_planes
from ..life.cells.building import check_span
from ..life.cells.leaves import SIDE, Integers, check_count, pack
from ..life.cells.states import digits
from ..messages import TooLarge
from .reading import CHUNK

_MAX_COUNT_DIGITS = 10

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
_PREFIXES = "pqrstuvwxy"  # each adds another 24 to the state of the letter that follows it
_TAGS = [".", *(prefix + letter for prefix in ["", *_PREFIXES] for letter in _LETTERS)]


def _lookup(values: dict[str, int]) -> bytes:
    return bytes(values.get(chr(code), 0) for code in range(256))


_TWO_STATES = _lookup(dict.fromkeys("oOAxyz", 1))
_MANY_STATES = _lookup({"o": 1} | {letter: n for n, letter in enumerate(_LETTERS, 1)})


def decode(body: str, multi_state: bool = False) -> Cells:
    """Convert runs, already checked for unexpected characters, to cells."""
    data = body.encode("ascii", "ignore").translate(None, b" \t\n").rstrip(b"0123456789!")
    chunks = _read_chunks(data, multi_state)
    if not multi_state:
        return Cells(Tiles.union(plane for planes in chunks for plane in planes))
    whole: list[Cells] = []
    for planes in chunks:
        for digit, plane in enumerate(map(Cells, planes)):
            whole[digit : digit + 1] = [whole[digit] | plane if digit < len(whole) else plane]
            check_count(sum(len(cells.form.leaves) for cells in whole))
    return from_planes(whole)


def _read_chunks(data: bytes, multi_state: bool) -> Iterator[Iterator[Tiles]]:
    """Yield the cells of each chunk of text, as a plane for each binary digit of their states."""
    x = y = start = 0
    while start < len(data):
        tag = re.compile(rb"[^0-9p-y]" if multi_state else rb"\D").search(data, start + CHUNK)
        end = tag.end() if tag else len(data)
        chunk = b"%db%b$" % (x, data[start:end])  # as whole rows
        characters = np.frombuffer(chunk, np.uint8)
        counts = _counts(characters)
        states = np.frombuffer(chunk.translate(_MANY_STATES if multi_state else _TWO_STATES), "B")
        if multi_state:  # a prefix has the run's count, and takes over from its letter
            at = np.flatnonzero(characters >= ord(_PREFIXES[0]))
            states = states.astype(np.uint16)
            states[at] = states[at + 1] + (characters[at] - ord(_PREFIXES[0]) + 1) * len(_LETTERS)
            counts[at + 1] = 0

        breaks = np.flatnonzero(characters == ord("$"))
        rows = np.append(y, counts[breaks[:-1]]).cumsum()
        counts[breaks] = 0
        widths = np.add.reduceat(counts, np.append(0, breaks[:-1]))
        check_span(max(widths.max(), rows[-1]))
        counts[breaks] = -widths % SIDE
        yield _planes(states, counts, rows, -(-widths // SIDE))
        x, y, start = widths[-1], rows[-1], end


def _counts(characters: np.ndarray) -> Integers:
    """Return the length of the run that each character ends, which for a digit is 0."""
    figures = np.append(np.uint8(ord("$")), characters) - np.uint8(ord("0"))  # one place later
    is_digit = figures <= 9
    is_tag = ~is_digit[1:]
    counts: Integers = ((figures * is_digit + ~is_digit)[:-1] * is_tag).astype(np.int64)
    longer = np.flatnonzero(is_digit[:-2] & is_digit[1:-1] & is_tag[1:]) + 1
    for place in range(1, _MAX_COUNT_DIGITS):
        counts[longer] += figures[longer - place] * np.int64(10**place)
        longer = longer[is_digit[longer - place - 1]]
        if not len(longer):
            return counts
    raise TooLarge(
        "The pattern is too large: a run count has more than %(most)s digits.",
        most=_MAX_COUNT_DIGITS,
    )


def _planes(
    states: np.ndarray, counts: Integers, rows: Integers, widths: Integers
) -> Iterator[Tiles]:
    """Expand the runs end to end into 64-cell words, and then put each word in its place.

    A long run is shortened by whole words, and one of its full words is repeated afterwards.
    """
    long = np.flatnonzero(counts >= 3 * SIDE)
    saved = counts[long] // SIDE - 2
    counts[long] -= saved * SIDE
    spelled = states.repeat(counts).reshape(-1, SIDE)
    stands_for = np.ones(len(spelled), np.int64)
    stands_for[np.add.reduceat(counts, np.append(0, long))[:-1].cumsum() // SIDE + 1] += saved
    ends, row_ends = stands_for.cumsum(), widths.cumsum()

    for words in map(pack, digits(spelled)):
        live = np.flatnonzero(words)
        repeats = stands_for[live]
        check_count(int((repeats - 1).sum()) // 8)  # the arrays below take an eighth of a leaf each
        places = np.arange(repeats.sum()) + (ends[live] - repeats.cumsum()).repeat(repeats)
        row = row_ends.searchsorted(places, "right")
        columns = places - (row_ends - widths)[row]
        yield Tiles.of_words(columns, rows[row], words[live].repeat(repeats))


def encode(cells: Cells, multi_state: bool = False) -> str:
    """Return the cells as runs on one line, starting from the corner of their bounds."""
    if not cells:
        return "!"
    x, y, states = _listed(cells)
    is_start = (np.diff(x, prepend=-2) != 1) | (np.diff(y, prepend=-1) != 0)
    starts = np.flatnonzero(is_start | (np.diff(states, prepend=0) != 0))
    lengths = np.diff(starts, append=len(x))
    x, y = x[starts], y[starts]
    breaks = np.diff(y, prepend=0)
    gaps = x - np.where(breaks, 0, np.append(0, (x + lengths)[:-1]))
    tags = _TAGS if multi_state else ["b", "o"]
    columns = _spelled(breaks, ["$"]), _spelled(gaps, tags[:1])
    return "".join(np.stack([*columns, _spelled(lengths, tags, states[starts])], 1).ravel()) + "!"


def _listed(cells: Cells) -> tuple[Integers, Integers, Integers]:
    """Return arrays of each cell's x, y and state, in reading order."""
    x, y = cells.offsets().T
    whole = cells.bounds
    if len(cells.planes) == 1 or not whole:
        return x, y, np.ones_like(x)
    order, states = y * whole.width + x, np.zeros_like(x)
    for digit, plane in enumerate(cells.planes):
        if box := plane.bounds:
            places = plane.offsets() + np.array([box.x - whole.x, box.y - whole.y])
            states[order.searchsorted(places[:, 1] * whole.width + places[:, 0])] |= 1 << digit
    return x, y, states


def _spelled(counts: Integers, tags: list[str], states: Integers | int = 0) -> np.ndarray:
    different, which = np.unique(counts * len(tags) + states, return_inverse=True)
    runs = (divmod(run, len(tags)) for run in different.tolist())
    tokens = ["" if n == 0 else tags[state] if n == 1 else f"{n}{tags[state]}" for n, state in runs]
    return np.array(tokens, object)[which]
