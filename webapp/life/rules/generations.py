"""Generations rules, in which a dying cell passes through extra states that block births."""

import re
from dataclasses import dataclass

from ...messages import Refusal, excerpt
from .neighbourhoods import Neighbourhood
from .programs import LookupTable, Program
from .rule import Rule, check_states
from .two_state import COUNTS, MAP, TwoState, from_counts, from_map

_BIRTH, _SURVIVAL = f"(?P<birth>{COUNTS})", f"(?P<survival>{COUNTS})"
_STATES = "(?P<states>[0-9]{1,9})"
_SPELLINGS = [
    f"{_SURVIVAL}[/_]{_BIRTH}[/_][cg]?{_STATES}",
    f"b{_BIRTH}[/_]?s{_SURVIVAL}[/_][cg]?{_STATES}",
    f"s{_SURVIVAL}[/_]?b{_BIRTH}[/_][cg]?{_STATES}",
    f"g{_STATES}[/_]?b{_BIRTH}[/_]?s{_SURVIVAL}",  # Catagolue's
]


@dataclass(frozen=True)
class Generations(Rule):
    base: TwoState
    states: int

    has_fading = True

    @property
    def neighbourhood(self) -> Neighbourhood:  # type: ignore[override]
        return self.base.neighbourhood

    def _program(self, is_odd: bool) -> Program:
        return LookupTable(self.base.transitions, self.states)

    @property
    def notation(self) -> str:
        if counts := self.base.counts:
            return f"{counts[1]}/{counts[0]}/{self.states}{self.base.suffix}"
        return f"{self.base.map(fades=True)}/{self.states}"


def parse(text: str) -> Rule | None:
    if code := re.fullmatch(f"{MAP}/[CGcg]?{_STATES}", text):
        return _build_rule(text, from_map(code[1], fades=True), int(code["states"]))
    for spelling in _SPELLINGS:
        if parts := re.fullmatch(spelling + "(?P<suffix>[hv]?)", text.lower()):
            base = from_counts(text, parts["birth"], parts["survival"], parts["suffix"])
            return _build_rule(text, base, int(parts["states"]))
    return None


def _build_rule(text: str, base: TwoState, states: int) -> Rule:
    check_states(text, states)
    if states == 2:
        return base
    if base.transitions[0]:
        raise Refusal(
            "The rule %(rule)s has B0, birth with no neighbours, which a Generations rule cannot.",
            rule=excerpt(text),
        )
    return Generations(base, states)
