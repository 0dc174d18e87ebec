"""Larger than Life rules, which count the live cells within a range of up to 500."""

import re
from dataclasses import dataclass, field

import numpy as np

from ...messages import Message, Refusal, TooLarge, excerpt
from ..edges import Edges
from .neighbourhoods import Neighbourhood, Shape
from .programs import CountTable, Program, decay
from .rule import Rule, check_states

MAX_RANGE = 500

_SHAPES: dict[str, Shape] = {"M": "Moore", "N": "von Neumann", "C": "circular"}
_UNSUPPORTED_SHAPES = {
    "+": Message("the cross neighbourhood"),
    "X": Message("the saltire neighbourhood"),
    "*": Message("the star neighbourhood"),
    "#": Message("the hash neighbourhood"),
    "2": Message("the Euclidean (L2) neighbourhood"),
    "B": Message("the checkerboard neighbourhood"),
    "D": Message("the aligned checkerboard neighbourhood"),
    "H": Message("the ranged hexagonal neighbourhood"),
    "3": Message("the tripod neighbourhood"),
    "A": Message("the asterisk neighbourhood"),
    "L": Message("the triangular neighbourhood"),
    "G": Message("the Gaussian neighbourhood"),
    "W": Message("a weighted neighbourhood"),
    "@": Message("a custom neighbourhood"),
}
_NUMBER = "[0-9]{1,9}"
_SPAN = rf"{_NUMBER}(?:(?:-|\.\.){_NUMBER})?"
_SPANS = f"(?:{_SPAN}(?:,{_SPAN})*+)?"
_SPELLING = re.compile(
    f"R(?P<reach>{_NUMBER}),C(?P<states>{_NUMBER})(?:,M(?P<middle>[01]))?"
    f",S(?P<survival>{_SPANS}),B(?P<birth>{_SPANS}),?(?:N(?P<shape>.).*+)?"
)
_EVANS = re.compile(",".join([f"({_NUMBER})"] * 5))  # range, births from and to, survivals
_CATAGOLUE = re.compile(
    f"(?:G({_NUMBER}))?R({_NUMBER})B({_NUMBER})T({_NUMBER})S({_NUMBER})T({_NUMBER})"
)

Spans = tuple[range, ...]


@dataclass(frozen=True)
class LargerThanLife(Rule):
    neighbourhood: Neighbourhood
    states: int
    birth: Spans  # counts of neighbours, without the cell itself
    survival: Spans

    has_fading = True
    # A rule keeps the notation that it came in, since the older one may count the cell itself.
    spelling: str = field(compare=False)

    @property
    def fills_emptiness(self) -> bool:
        return any(0 in span for span in self.birth)

    def check(self, edges: Edges | None) -> None:
        least = 2 * self.neighbourhood.reach
        if edges and (not edges.is_plain or min(edges.width, edges.height) < least):
            raise Refusal(
                "The rule %(rule)s runs on the infinite plane, or within dead edges or "
                "a torus of at least %(least)s × %(least)s.",
                rule=excerpt(self.spelling),
                least=least,
            )
        if not edges and self.fills_emptiness:
            raise Refusal(
                "The rule %(rule)s has B0, birth with no neighbours, so it needs edges.",
                rule=excerpt(self.spelling),
            )

    def _program(self, is_odd: bool) -> Program:
        lives = np.zeros((2, self.neighbourhood.size + 1), bool)
        for row, spans in zip(lives, (self.birth, self.survival), strict=True):
            for span in spans:
                row[span.start : span.stop] = True
        return CountTable(self.neighbourhood, lives, decay(self.states))

    @property
    def notation(self) -> str:
        return self.spelling


def parse(text: str) -> LargerThanLife | None:
    spelling = text.upper().replace("…", "..").replace("–", "-")
    if evans := _EVANS.fullmatch(spelling):
        spelling = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    elif short := _CATAGOLUE.fullmatch(spelling):
        spelling = "R{1},C{0},M1,S{4}..{5},B{2}..{3},NM".format(*short.groups("0"))
    if not (parts := _SPELLING.fullmatch(spelling)):
        return None
    around = _neighbourhood(text, parts["shape"] or "M", int(parts["reach"]))
    if parts["shape"] and parts.end("shape") < len(spelling):
        return None
    states, middle = max(int(parts["states"]), 2), int(parts["middle"] or 0)
    check_states(text, states)
    birth, survival = (_spans(text, parts[name], around.size + 1) for name in ("birth", "survival"))
    survival = tuple(range(max(span.start - middle, 0), span.stop - middle) for span in survival)
    return LargerThanLife(
        around, states, birth, tuple(filter(None, survival)), spelling.rstrip(",")
    )


def _neighbourhood(text: str, letter: str, reach: int) -> Neighbourhood:
    if letter not in _SHAPES:
        shape = _UNSUPPORTED_SHAPES.get(letter) or Message("an unknown neighbourhood")
        raise Refusal(
            "The rule %(rule)s uses %(shape)s, which is not supported. "
            "Ranges can be Moore (NM), von Neumann (NN) or circular (NC).",
            rule=excerpt(text),
            shape=shape,
        )
    if not 1 <= reach <= MAX_RANGE:
        raise TooLarge(
            "The range of the rule %(rule)s must be from 1 to %(most)s.",
            rule=excerpt(text),
            most=MAX_RANGE,
        )
    return Neighbourhood(_SHAPES[letter], reach)


def _spans(text: str, listed: str, most: int) -> Spans:
    spans = []
    for span in re.findall(_SPAN, listed):
        ends = list(map(int, re.findall(_NUMBER, span)))
        if not ends[0] <= ends[-1] <= most:
            raise Refusal(
                "The rule %(rule)s has the counts %(span)s. They must ascend, and "
                "its neighbourhood has %(most)s cells.",
                rule=excerpt(text),
                span=span,
                most=most,
            )
        spans.append(range(ends[0], ends[-1] + 1))
    return tuple(spans)
