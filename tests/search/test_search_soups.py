import hashlib

import numpy as np
import pytest

from webapp.life import Refusal
from webapp.search.soups import SYMMETRIES, Spec, bitmaps, parse_symmetry, soup

DIGEST = int.from_bytes(hashlib.sha256(b"seed12").digest())
SQUARE = {(i % 16, i // 16) for i in range(256) if DIGEST >> (255 - i) & 1}


def test_a_soup_is_the_hash_of_its_seed_and_number():
    assert set(soup(Spec("seed"), 12).cells) == SQUARE


@pytest.mark.parametrize(
    ("symmetry", "size", "alike"),
    [
        ("C2_1", (31, 31), 2),
        ("C2_2", (32, 31), 2),
        ("C2_4", (32, 32), 2),
        ("C4_1", (31, 31), 4),
        ("C4_4", (32, 32), 4),
        ("D2_+1", (31, 16), 2),
        ("D2_+2", (32, 16), 2),
        ("D2_x", (16, 16), 2),
        ("D4_+1", (31, 31), 4),
        ("D4_+2", (31, 32), 4),
        ("D4_+4", (32, 32), 4),
        ("D4_x1", (31, 31), 4),
        ("D4_x4", (32, 32), 4),
        ("D8_1", (31, 31), 8),
        ("D8_4", (32, 32), 8),
    ],
)
def test_a_soup_has_exactly_its_symmetry_and_contains_the_hash(symmetry, size, alike):
    spec = Spec("seed", symmetry=symmetry)
    bitmap = bitmaps(spec, 10, 3)[2]
    turns = [np.rot90(side, quarters) for side in (bitmap, bitmap.T) for quarters in range(4)]
    assert bitmap.shape == size
    assert sum(np.array_equal(turn, bitmap) for turn in turns) == alike
    eighth = {(x, y) for x in range(16) for y in range(1, x + 1)}
    assert set(soup(spec, 12).cells) & eighth == SQUARE & eighth


def test_a_symmetry_is_parsed_from_its_short_or_full_name():
    assert [parse_symmetry(name) for name in ["c1", "D8", "d4_X4"]] == ["C1", "D8_1", "D4_x4"]
    assert all(parse_symmetry(name) == name for name in SYMMETRIES)
    with pytest.raises(Refusal, match="no symmetry “C3”"):
        parse_symmetry("C3")


def half_turned(square):
    """Lay out C2_2 as apgsearch does: a rotated copy beside the square, sharing one row."""
    return square | {(-x - 1, -y) for x, y in square}


def square_of(text):
    digest = int.from_bytes(hashlib.sha256(text).digest())
    return {(i % 16, i // 16) for i in range(256) if digest >> (255 - i) & 1}


def transposed(cells):
    return {(y, x) for x, y in cells}


def test_c2_2_transposes_the_square_unless_the_seed_begins_with_l():
    def cells(seed):
        return set(soup(Spec(seed, symmetry="C2_2"), 12).cells)

    assert cells("l_test") == cells("@l_test") == half_turned(square_of(b"l_test12"))
    assert transposed(cells("L_test")) == half_turned(transposed(square_of(b"L_test12")))


def test_a_leading_at_sign_is_dropped_from_the_seed():
    assert set(soup(Spec("@seed"), 12).cells) == SQUARE
