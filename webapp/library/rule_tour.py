"""Load the tour of named rules, each with a description and a pattern to try."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..formats import Pattern, read_pattern
from ..life import Board
from ..life.box import Box
from ..life.edges import Edges
from ..life.rules import parse_rule
from ..life.rules.named import NAMED
from ..life.soup import soup


@dataclass(frozen=True)
class NamedRule:
    id: str
    name: str
    about: str
    title: str  # the name of the pattern to try
    rle: str = ""
    soup: list[int] | None = None  # in place of `rle`: width, height and density
    torus: bool = False  # whether the soup fills a torus
    shown: list[int] | None = None  # the box to look at, if the pattern soon leaves its own

    @property
    def notation(self) -> str:
        return NAMED.get(self.name, self.name)

    @property
    def room(self) -> Box | None:
        return Box(*self.shown) if self.shown else None

    def pattern(self) -> Pattern:
        if not self.soup:
            return read_pattern(f"x = 0, y = 0, rule = {self.notation}\n{self.rle}".encode())
        width, height, density = self.soup
        cells = soup(Box(0, 0, width, height), density, seed=self.id)
        edges = Edges(width, height, wrap=True) if self.torus else None
        return Pattern(Board(cells, parse_rule(self.notation), edges))


class RuleGroup(NamedTuple):
    id: str
    name: str
    about: str
    rules: list[NamedRule]


@cache
def groups() -> list[RuleGroup]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [
        RuleGroup(
            id,
            table.pop("name"),
            table.pop("about"),
            [NamedRule(rule_id, **fields) for rule_id, fields in table.items()],
        )
        for id, table in tables.items()
    ]


def rules() -> dict[str, NamedRule]:
    return {rule.id: rule for group in groups() for rule in group.rules}


def texts() -> Iterator[str]:
    """Yield every text of the tour that needs translating, besides the names in `NAMED`."""
    for group in groups():
        yield from (group.name, group.about)
        for rule in group.rules:
            yield from (rule.about, rule.title)
