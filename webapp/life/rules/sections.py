"""Split a rule file into its @ sections, as lines that can report errors with their number."""

import re
from typing import NamedTuple

import numpy as np

from ...messages import Message, Refusal, excerpt
from .neighbourhoods import Neighbourhood
from .programs import Program
from .rule import MAX_STATES


class Line(NamedTuple):
    rule: str
    number: int
    text: str  # without its comment

    def error(self, cause: Message) -> Refusal:
        return Refusal(
            "The rule %(rule)s, line %(line)s. %(cause)s",
            rule=excerpt(self.rule),
            line=str(self.number),
            cause=cause,
        )

    def one_of(self, allowed: list[str]) -> str:
        for word in allowed:
            if word.lower() == self.text.lower():
                return word
        raise self.error(
            Message(
                "“%(text)s” is not supported here. Use one of: %(allowed)s.",
                text=excerpt(self.text),
                allowed=", ".join(allowed),
            )
        )

    def state_count(self) -> int:
        if not re.fullmatch("[0-9]{1,3}", self.text) or not 2 <= int(self.text) <= MAX_STATES:
            raise self.error(
                Message("The number of states must be from 2 to %(most)s.", most=MAX_STATES)
            )
        return int(self.text)

    def state(self, entry: str, states: int) -> int:
        if not re.fullmatch("[0-9]{1,3}", entry) or int(entry) >= states:
            raise self.error(
                Message(
                    "“%(text)s” is neither a variable nor a state from 0 to %(last)s.",
                    text=excerpt(entry),
                    last=states - 1,
                )
            )
        return int(entry)


class Logic(NamedTuple):
    """A parsed @TABLE or @TREE section."""

    states: int
    neighbourhood: Neighbourhood
    program: Program
    lines: np.ndarray | None = None  # each transition's line number; 0 for "no change"

    @property
    def nbytes(self) -> int:
        parts = [*self.program, self.lines]
        return sum(part.nbytes for part in parts if isinstance(part, np.ndarray))


def sections(rule: str, text: str, first_line: int = 1) -> dict[str, list[Line]]:
    """Return each section's lines, @ line first, by its name. Repeated sections are ignored."""
    found: dict[str, list[Line]] = {}
    lines: list[Line] = []
    for number, whole in enumerate(text.split("\n"), first_line):
        if kept := whole.partition("#")[0].strip():
            if heading := re.match("@([A-Z]+)", kept):
                lines = []
                found.setdefault(heading[1], lines)
            lines.append(Line(rule, number, kept))
    return found
