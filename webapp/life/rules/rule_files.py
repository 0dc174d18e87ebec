"""Read Golly's ``.rule`` files, which hold a table or a tree, and the states' colours and names."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...caching import Cache, memoized
from ...messages import Message, Refusal, TooLarge, excerpt
from . import tables, trees
from .neighbourhoods import Neighbourhood
from .programs import Program
from .rule import Rule
from .sections import Line, Logic, sections

MAX_CHARACTERS = 2 << 20
MAX_NAME = 250  # the longest that a file name can be
_MAX_EXTRA_LINES = 1000  # lines of colours or names that are read; there are 256 states

Colour = tuple[int, int, int]

_READERS = {"TABLE": tables.read, "TREE": trees.read}
_HEADING = re.compile(r"\s*@RULE[ \t]+([^\s:,;=$!`]+)[^\n]*")  # a name that RLE can quote

# A ten-line table can expand to 70 MB, so it is cached here and not kept on the rule itself.
_logics = Cache[Logic](128 << 20, seconds=3600, size=lambda logic: logic.nbytes + MAX_CHARACTERS)


@dataclass(frozen=True)
class RuleFile(Rule):
    name: str
    content: str = field(repr=False)  # the meaningful lines, by which rules are compared
    source: str = field(compare=False, repr=False)  # the file's whole text
    states: int = field(compare=False, repr=False)
    neighbourhood: Neighbourhood = field(compare=False, repr=False)
    colours: dict[int, Colour] = field(compare=False, repr=False)
    state_names: dict[int, str] = field(compare=False, repr=False)

    @property
    def logic(self) -> Logic:
        if not (logic := _logics.get(self.source)):
            parts = sections(self.name, self.source)
            kind = next(filter(_READERS.get, parts))
            _logics.put(self.source, logic := _READERS[kind](parts[kind]))
        return logic

    def program(self, generation: int = 0) -> Program:
        return self._program(is_odd=False)  # skips Rule's cache, which has no limit in bytes

    def _program(self, is_odd: bool) -> Program:
        return self.logic.program

    @property
    def notation(self) -> str:
        return self.name


class RuleText(NamedTuple):
    """The unparsed text of a rule file, which is read only if a pattern names it."""

    text: str
    first_line: int = 1

    @property
    def name(self) -> str:
        heading = _HEADING.match(self.text)
        return heading[1] if heading else ""

    def read(self) -> RuleFile | None:
        return read_rule_file(self.text, self.first_line)


@memoized(16)
def read_rule_file(text: str, first_line: int = 1) -> RuleFile | None:
    """Parse a rule file's text. Return None if it has neither a table nor a tree."""
    heading = _HEADING.match(text)
    if not heading or len(heading[1]) > MAX_NAME:
        raise Refusal("A rule file must start with @RULE and the rule’s name.")
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(
            "The rule %(rule)s is larger than %(most)s MB.",
            rule=excerpt(heading[1]),
            most=MAX_CHARACTERS >> 20,
        )
    parts = sections(heading[1], text, first_line)
    if not (kind := next(filter(_READERS.get, parts), None)):
        return None
    logic = _READERS[kind](parts[kind])
    if logic.program.step(np.zeros((3, 3), np.uint8)).any():
        raise parts[kind][0].error(Message("Empty space must stay empty, but here it does not."))
    if logic.lines is not None:  # number the lines from the start of `source`
        above = first_line - 1 + text.count("\n", 0, heading.start(1))
        logic = logic._replace(lines=np.maximum(logic.lines - above, 0))
    colours = _colours(parts.get("COLORS", [])[:_MAX_EXTRA_LINES], logic.states)
    names = _state_names(parts.get("NAMES", [])[:_MAX_EXTRA_LINES], logic.states)
    counted = (line.text for part in (kind, "COLORS", "NAMES") for line in parts.get(part, []))
    content, source = " ".join(" ".join(counted).split()), text.strip() + "\n"
    _logics.put(source, logic)
    return RuleFile(heading[1], content, source, logic.states, logic.neighbourhood, colours, names)


def _colours(lines: list[Line], states: int) -> dict[int, Colour]:
    """Parse @COLORS: a line gives one state's colour, or a gradient over all live states."""
    colours: dict[int, Colour] = {}
    for line in lines:
        leading = re.match(r"(?:[0-9]{1,3}\b[\s,]*){0,6}", line.text)
        numbers = [min(int(n), 255) for n in re.findall("[0-9]+", leading[0] if leading else "")]
        if len(numbers) == 6:
            shades = np.linspace(numbers[:3], numbers[3:], states - 1).round().astype(int)
            colours.update({n: (r, g, b) for n, (r, g, b) in enumerate(shades.tolist(), 1)})
        elif len(numbers) >= 4 and numbers[0] < states:
            colours[numbers[0]] = numbers[1], numbers[2], numbers[3]
    return colours


def _state_names(lines: list[Line], states: int) -> dict[int, str]:
    named = (re.fullmatch(r"([0-9]{1,3})\s+(.+)", line.text) for line in lines)
    return {int(line[1]): excerpt(line[2]) for line in named if line and int(line[1]) < states}
