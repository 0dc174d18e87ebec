"""The results of a soup search. Tallies add up to the same total in any order or grouping."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

MOST_LISTED = 10  # of the longest-lived soups, and of those cut off for each reason

CutOffReason = Literal["explodes", "grows", "restless"]


class Find(NamedTuple):
    """How often an object has been seen, and in which soup first."""

    times: int
    first_soup: int

    def merged(self, other: "Find") -> "Find":
        return Find(self.times + other.times, min(self.first_soup, other.first_soup))


class Lifespan(NamedTuple):
    soup: int
    lifespan: int  # in generations, give or take a dozen


class CutOff(NamedTuple):
    """How many soups were given up for one reason, and the numbers of the first few."""

    times: int
    first_soups: tuple[int, ...]

    def merged(self, other: "CutOff") -> "CutOff":
        first = sorted(self.first_soups + other.first_soups)[:MOST_LISTED]
        return CutOff(self.times + other.times, tuple(first))


@dataclass(frozen=True)
class Tally:
    """The census of some soups. Objects are keyed by signature, usually their apgcode."""

    soups: int = 0  # including those that were cut off
    objects: Mapping[str, Find] = field(default_factory=dict)
    longest: tuple[Lifespan, ...] = ()
    cut_off: Mapping[CutOffReason, CutOff] = field(default_factory=dict)

    @property
    def soups_cut_off(self) -> int:
        return sum(cut.times for cut in self.cut_off.values())

    def __add__(self, other: "Tally") -> "Tally":
        lives = sorted(self.longest + other.longest, key=lambda life: (-life.lifespan, life.soup))
        return Tally(
            self.soups + other.soups,
            _merged(self.objects, other.objects),
            tuple(lives[:MOST_LISTED]),
            _merged(self.cut_off, other.cut_off),
        )


def settled(soup: int, lifespan: int, objects: Mapping[str, int]) -> Tally:
    """Return the tally of one soup that stabilised, leaving these counts of objects."""
    finds = {signature: Find(times, soup) for signature, times in objects.items()}
    return Tally(1, finds, (Lifespan(soup, lifespan),))


def cut_off(soup: int, reason: CutOffReason) -> Tally:
    """Return the tally of one soup that was given up before it stabilised."""
    return Tally(1, cut_off={reason: CutOff(1, (soup,))})


_Key = TypeVar("_Key")
_Entry = TypeVar("_Entry", Find, CutOff)


def _merged(some: Mapping[_Key, _Entry], others: Mapping[_Key, _Entry]) -> dict[_Key, _Entry]:
    both = {key: some[key].merged(others[key]) for key in some.keys() & others.keys()}
    return {**some, **others, **both}
