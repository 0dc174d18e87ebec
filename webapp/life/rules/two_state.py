"""Two-state rules, in which a cell's next state depends only on the 3×3 square around it.

B/S, Hensel, MAP and Wolfram notation are all ways to write the same table of 512 bits.
"""

import base64
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from ...messages import Refusal, excerpt
from . import hensel
from .hensel import NAMES, NEIGHBOURS, SELF
from .neighbourhoods import HEXAGONAL, MOORE, SQUARE, VON_NEUMANN, Neighbourhood
from .programs import LookupTable, Program
from .rule import Rule

SUFFIXES = {"": MOORE, "H": HEXAGONAL, "V": VON_NEUMANN}
MAP = r"(?i:MAP)([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})(?:==)?"
COUNTS = r"(?:[0-9](?:-?[aceijknqrtwyz]++)?)*+"

_MAP_LENGTHS = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}
_SPELLINGS = [
    rf"b(?P<birth>{COUNTS})(?:[/_]?s(?P<survival>{COUNTS})|/)?(?P<suffix>[hv]?)",
    rf"b(?P<birth>{COUNTS})/(?P<survival>{COUNTS})(?P<suffix>[hv]?)",
    rf"s(?P<survival>{COUNTS})[/_]?b(?P<birth>{COUNTS})(?P<suffix>[hv]?)",
    rf"(?P<survival>{COUNTS})/(?P<birth>{COUNTS})(?P<suffix>[hv]?)",
]


@dataclass(frozen=True)
class TwoState(Rule):
    transitions: bytes  # 1 for each arrangement (see `hensel`) whose middle cell is alive next
    neighbourhood: Neighbourhood = MOORE

    states = 2

    @classmethod
    def where(cls, lives: Callable[[int], object], around: Neighbourhood = MOORE) -> "TwoState":
        """Build a rule by calling `lives` on each 3×3 arrangement within the neighbourhood."""
        mask = _mask(around)
        return cls(bytes(bool(lives(square & mask)) for square in range(512)), around)

    @classmethod
    def counting(
        cls, birth: Collection[int], survival: Collection[int], around: Neighbourhood = MOORE
    ) -> "TwoState":
        return cls.where(lambda at: _count(at) in (survival if at & SELF else birth), around)

    @classmethod
    def naming(cls, birth: Collection[str], survival: Collection[str]) -> "TwoState":
        """Build a rule from the Hensel names of its births and survivals, such as "2a"."""
        return cls.where(lambda at: NAMES[at & NEIGHBOURS] in (survival if at & SELF else birth))

    @cached_property
    def birth(self) -> frozenset[int]:
        """The numbers of neighbours with which a cell can be born."""
        return frozenset(map(_count, self._living(alive=False)))

    @cached_property
    def survival(self) -> frozenset[int]:
        return frozenset(map(_count, self._living(alive=True)))

    def names(self, alive: bool) -> frozenset[str]:
        """Return the Hensel names of the rule's survivals (if `alive`) or of its births."""
        return frozenset(NAMES[square & NEIGHBOURS] for square in self._living(alive))

    def _living(self, alive: bool) -> list[int]:
        squares = _arrangements(self.neighbourhood)
        return [
            square
            for square in squares
            if self.transitions[square] and bool(square & SELF) == alive
        ]

    @cached_property
    def is_totalistic(self) -> bool:
        """Whether only the number of live neighbours matters."""
        return self == self.counting(self.birth, self.survival, self.neighbourhood)

    @cached_property
    def is_isotropic(self) -> bool:
        """Whether the rule is unchanged by rotation and reflection, so has Hensel notation."""
        return self == self.naming(self.names(alive=False), self.names(alive=True))

    @property
    def alternates(self) -> bool:
        return len(self.phases) > 1

    @cached_property
    def phases(self) -> tuple["TwoState", ...]:
        """The rule that is actually run, or a pair of rules for even and odd generations.

        With B0 the empty plane comes alive. As in Golly, the board then holds the cells that
        differ from this background: always if it stays alive, or else in odd generations.
        """
        if not self.transitions[0]:
            return (self,)
        inverted = bytes(1 - bit for bit in self.transitions)
        tables = [inverted[::-1]] if self.transitions[-1] else [inverted, self.transitions[::-1]]
        return tuple(TwoState(transitions, self.neighbourhood) for transitions in tables)

    def _program(self, is_odd: bool) -> Program:
        return LookupTable(self.phases[is_odd].transitions, self.states)

    @cached_property
    def counts(self) -> tuple[str, str] | None:
        """The text after B and after S in the rule's notation, or None if it is not isotropic."""
        if self.is_totalistic:
            birth, survival = ("".join(map(str, sorted(n))) for n in (self.birth, self.survival))
            return birth, survival
        if self.is_isotropic:
            return hensel.spelled(self.names(alive=False)), hensel.spelled(self.names(alive=True))
        return None

    @property
    def suffix(self) -> str:
        return next(letter for letter, around in SUFFIXES.items() if around == self.neighbourhood)

    @cached_property
    def wolfram(self) -> int | None:
        """The rule's Wolfram number, if it is an elementary automaton that grows downwards."""
        number = sum(self.transitions[above << 6] << above for above in range(8))
        return number if not number % 2 and self == _elementary(number) else None

    def map(self, fades: bool = False) -> str:
        bits = [self.transitions[square] for square in _in_map(self.neighbourhood, fades)]
        return "MAP" + base64.b64encode(np.packbits(bits).tobytes()).decode().rstrip("=")

    @cached_property
    def notation(self) -> str:
        if self.counts:
            return f"B{self.counts[0]}/S{self.counts[1]}{self.suffix}"
        return self.map() if self.wolfram is None else f"W{self.wolfram}"


def _count(square: int) -> int:
    return (square & NEIGHBOURS).bit_count()


def _mask(around: Neighbourhood) -> int:
    return sum(hensel.bit(place) for place in SQUARE if around.holds(place))


def _arrangements(around: Neighbourhood) -> list[int]:
    mask = _mask(around)
    return [square for square in range(512) if square & mask == square]


def _in_map(around: Neighbourhood, fades: bool) -> list[int]:
    """List the arrangements in MAP order. Golly reads hexagons upwards, except in Generations."""
    places = [place for place in SQUARE if around.holds(place)]
    if around == HEXAGONAL and not fades:
        places.sort(key=lambda place: -place[1])
    return list(map(sum, product(*((0, hensel.bit(place)) for place in places))))


def _elementary(number: int) -> TwoState:
    return TwoState.where(lambda square: square & SELF or number >> (square >> 6) & 1)


CONWAY = TwoState.counting({3}, {2, 3})


def parse(text: str) -> TwoState | None:
    if code := re.fullmatch(MAP, text):
        return from_map(code[1])
    if number := re.fullmatch(r"[Ww]([0-9]{1,9})", text):
        if int(number[1]) not in range(0, 256, 2):
            raise Refusal(
                "The rule %(rule)s cannot be run: Wolfram’s rules are W0 to W254, "
                "even numbers only.",
                rule=text,
            )
        return _elementary(int(number[1]))
    for spelling in _SPELLINGS:
        if parts := re.fullmatch(spelling, text.lower()):
            return from_counts(text, **parts.groupdict(""))
    return None


def from_map(code: str, fades: bool = False) -> TwoState:
    around = _MAP_LENGTHS[len(code)]
    bits = np.unpackbits(np.frombuffer(base64.b64decode(code + "=="), np.uint8))
    return TwoState.where(dict(zip(_in_map(around, fades), bits, strict=True)).get, around)


def from_counts(text: str, birth: str, survival: str, suffix: str) -> TwoState:
    """Build a rule from the parts of its B/S notation. `text` is quoted in error messages."""
    around = SUFFIXES[suffix.upper()]
    if (most := max(map(int, re.findall("[0-9]", f"0{birth}{survival}")))) > around.size:
        raise Refusal(
            "The rule %(rule)s counts %(count)s neighbours, but a cell has only %(most)s.",
            rule=excerpt(text),
            count=most,
            most=around.size,
        )
    if not re.search("[^0-9]", birth + survival):
        return TwoState.counting(set(map(int, birth)), set(map(int, survival)), around)
    if suffix:
        raise Refusal(
            "The rule %(rule)s has letters, which only rules with eight neighbours can have.",
            rule=excerpt(text),
        )
    return TwoState.naming(_names(text, birth), _names(text, survival))


def _names(text: str, counts: str) -> set[str]:
    names: set[str] = set()
    for count, minus, letters in re.findall("([0-9])(-?)([a-z]*)", counts):
        every, listed = set(hensel.with_count(int(count))), {count + one for one in letters}
        if unknown := listed - every:
            raise Refusal(
                "The rule %(rule)s has %(name)s, but there is no such arrangement of neighbours.",
                rule=excerpt(text),
                name=min(unknown),
            )
        names |= every - listed if minus or not letters else listed
    return names
