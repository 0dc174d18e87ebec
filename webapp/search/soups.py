"""Generate the same random soups as apgsearch and Catagolue.

Soup number i is the SHA-256 of the seed followed by i, as 16 rows of 16 cells. A symmetry
adds turned or mirrored copies of that square, as apgsearch does.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..life import Board
from ..life.box import Box, Point
from ..life.cells import Bitmap, from_bitmap
from ..life.rules import CONWAY, Rule
from ..messages import Refusal, excerpt

SIDE = 16

Isometry = Callable[[int, int], Point]

# The rotations and reflections that generate each symmetry. The last digit of its name says how
# many cells its centre or its axis touches.
SYMMETRIES: dict[str, list[Isometry]] = {
    "C1": [],
    "C2_1": [lambda x, y: (-x, -y)],
    "C2_2": [lambda x, y: (-x, -y - 1)],
    "C2_4": [lambda x, y: (-x - 1, -y - 1)],
    "C4_1": [lambda x, y: (y, -x)],
    "C4_4": [lambda x, y: (y, -x - 1)],
    "D2_+1": [lambda x, y: (x, -y)],
    "D2_+2": [lambda x, y: (x, -y - 1)],
    "D2_x": [lambda x, y: (y, x)],
    "D4_+1": [lambda x, y: (x, -y), lambda x, y: (-x, y)],
    "D4_+2": [lambda x, y: (x, -y), lambda x, y: (-x - 1, y)],
    "D4_+4": [lambda x, y: (x, -y - 1), lambda x, y: (-x - 1, y)],
    "D4_x1": [lambda x, y: (y, x), lambda x, y: (-y, -x)],
    "D4_x4": [lambda x, y: (y, x), lambda x, y: (-y - 1, -x - 1)],
    "D8_1": [lambda x, y: (y, x), lambda x, y: (y, -x)],
    "D8_4": [lambda x, y: (y, x), lambda x, y: (y, -x - 1)],
}
# For C2_2, apgsearch transposes the square unless the seed begins with "l_". That comes to the
# same as whether the centre of the turn lies beside the square's first row or its first column.
_L_LAYOUT = "C2_2 for l_"
_LAYOUTS: dict[str, list[Isometry]] = {**SYMMETRIES, _L_LAYOUT: [lambda x, y: (-x - 1, -y)]}
SHORT_NAMES = {"C2": "C2_1", "C4": "C4_1", "D2": "D2_+1", "D4": "D4_+1", "D8": "D8_1"}


class Spec(NamedTuple):
    """The seed, rule and symmetry that together determine a search's soups and results."""

    seed: str
    rule: Rule = CONWAY
    symmetry: str = "C1"  # a key of SYMMETRIES
    # Release 1.0 ignored seed prefixes such as "@" and "l_", and its stored searches still do.
    ignores_prefix: bool = False

    @property
    def hashed_seed(self) -> str:
        """The seed as it is hashed: without a leading @, which apgsearch drops."""
        return self.seed if self.ignores_prefix else self.seed.removeprefix("@")

    @property
    def layout(self) -> str:
        is_special = self.hashed_seed.startswith("l_") and not self.ignores_prefix
        return _L_LAYOUT if is_special and self.symmetry == "C2_2" else self.symmetry

    @property
    def matches_apgsearch(self) -> bool:
        today = self._replace(ignores_prefix=False)
        return (self.hashed_seed, self.layout) == (today.hashed_seed, today.layout)


def parse_symmetry(text: str) -> str:
    """Return Catagolue's full name for a symmetry, such as D8_1 for "d8"."""
    name = text.strip().capitalize()
    name = SHORT_NAMES.get(name, name)
    if name not in SYMMETRIES:
        raise Refusal(
            "There is no symmetry “%(symmetry)s”. Choose one of: %(known)s.",
            symmetry=excerpt(text),
            known=", ".join(sorted([*SHORT_NAMES, *SYMMETRIES])),
        )
    return name


def soup(spec: Spec, number: int) -> Board:
    box, _ = _layout(spec.layout)
    return Board(from_bitmap(bitmaps(spec, number, 1)[0], box.x, box.y), spec.rule)


def bitmaps(spec: Spec, first: int, count: int) -> Bitmap:
    """Return consecutive soups as an array ``[soup, y, x]``, 16 to 32 cells a side."""
    seed = spec.hashed_seed.encode()
    digests = b"".join(
        hashlib.sha256(b"%b%d" % (seed, number)).digest() for number in range(first, first + count)
    )
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).view(bool).reshape(count, SIDE**2)
    if spec.symmetry == "C1":
        return bits.reshape(count, SIDE, SIDE)
    _, sources = _layout(spec.layout)
    padded = np.pad(bits, [(0, 0), (0, 1)])
    soups: Bitmap = np.logical_or.reduce([padded.take(layer, axis=1) for layer in sources])
    return soups


@cache
def _layout(symmetry: str) -> tuple[Box, NDArray[np.intp]]:
    """Return a symmetry's box, and layers of the hash bits that set each cell (256 for none)."""
    bits: dict[Point, set[int]] = defaultdict(set)
    for bit in range(SIDE**2):
        cells = _places(bit % SIDE, bit // SIDE, symmetry)
        for cell in cells:
            cells += {motion(*cell) for motion in _LAYOUTS[symmetry]} - set(cells)
            bits[cell].add(bit)
    xs, ys = zip(*bits, strict=True)
    box = Box.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)
    sources = np.full((max(map(len, bits.values())), box.height, box.width), SIDE**2, np.intp)
    for (x, y), own in bits.items():
        sources[: len(own), y - box.y, x - box.x] = sorted(own)
    return box, sources


def _places(x: int, y: int, symmetry: str) -> list[Point]:
    """Return where a cell of the hashed 16×16 square goes, before the symmetry copies it.

    A diagonal mirror leaves room only for the upper half. Between two, the lower half is
    turned to fill the other quarter.
    """
    if not symmetry.startswith(("D2_x", "D4_x", "D8")):
        return [(x, y)]
    upper = [(x, y)] if x >= y else []
    if symmetry.startswith("D4_x") and x <= y:
        return [*upper, (y, -x if symmetry == "D4_x1" else -x - 1)]
    return upper
