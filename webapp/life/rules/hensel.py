"""Hensel notation, which names each arrangement of a cell's live neighbours, such as 2a or 3k.

An arrangement is a 3×3 square as nine bits in reading order, the first cell highest.
"""

from collections.abc import Callable, Iterable

from ..box import Point
from .neighbourhoods import CENTRE, SQUARE

# The eight ways to turn or flip a square.
TURNS: list[Callable[[int, int], Point]] = [
    lambda x, y: (x, y),
    lambda x, y: (-y, x),
    lambda x, y: (-x, -y),
    lambda x, y: (y, -x),
    lambda x, y: (-x, y),
    lambda x, y: (y, x),
    lambda x, y: (x, -y),
    lambda x, y: (-y, -x),
]


def bit(place: Point) -> int:
    return 256 >> SQUARE.index(place)


def places(arrangement: int) -> list[Point]:
    return [place for place in SQUARE if arrangement & bit(place)]


def turned(arrangement: int, turn: Callable[[int, int], Point]) -> int:
    return sum(bit(turn(*place)) for place in places(arrangement))


SELF = bit(CENTRE)
NEIGHBOURS = 511 - SELF

_UP_TO_FOUR = {
    "0": 0b000_000_000,
    "1c": 0b100_000_000,
    "1e": 0b010_000_000,
    "2a": 0b110_000_000,
    "2c": 0b101_000_000,
    "2e": 0b010_100_000,
    "2i": 0b010_000_010,
    "2k": 0b010_000_001,
    "2n": 0b100_000_001,
    "3a": 0b110_100_000,
    "3c": 0b101_000_100,
    "3e": 0b010_101_000,
    "3i": 0b111_000_000,
    "3j": 0b011_100_000,
    "3k": 0b010_100_001,
    "3n": 0b101_100_000,
    "3q": 0b110_000_001,
    "3r": 0b110_000_010,
    "3y": 0b101_000_010,
    "4a": 0b111_100_000,
    "4c": 0b101_000_101,
    "4e": 0b010_101_010,
    "4i": 0b101_101_000,
    "4j": 0b010_101_100,
    "4k": 0b110_001_100,
    "4n": 0b111_000_100,
    "4q": 0b110_100_001,
    "4r": 0b110_101_000,
    "4t": 0b111_000_010,
    "4w": 0b011_100_100,
    "4y": 0b101_001_100,
    "4z": 0b110_000_011,
}
# One arrangement for each name, such as "2a". Above four they are the complements.
PICTURES = dict(
    sorted(
        _UP_TO_FOUR.items()
        | {
            (f"{8 - int(name[0])}{name[1:]}", NEIGHBOURS - arrangement)
            for name, arrangement in _UP_TO_FOUR.items()
            if name < "4"
        }
    )
)
NAMES = {turned(picture, turn): name for name, picture in PICTURES.items() for turn in TURNS}


def with_count(count: int) -> list[str]:
    """Return the names of all arrangements with this many live neighbours."""
    return [name for name in PICTURES if name[0] == str(count)]


def spelled(names: Iterable[str]) -> str:
    """Write a set of arrangements in the shortest Hensel notation, such as ``2-a3``."""
    chosen, text = set(names), ""
    for count in range(9):
        if chosen.intersection(every := with_count(count)):
            present = "".join(name[1:] for name in every if name in chosen)
            absent = "".join(name[1:] for name in every if name not in chosen)
            text += str(count) + (absent and min(present, f"-{absent}", key=len))
    return text
