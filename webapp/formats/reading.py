"""What the readers share: headings, rules with bounds, numbers and pointing at a fault."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from .. import budget
from ..life import Board
from ..life.cells import Cells
from ..life.cells.building import check_span
from ..life.edges import Edges
from ..life.numbers import LARGEST, MAX_DIGITS
from ..life.rules import CONWAY, Rule, parse_rule
from ..life.rules.ranged import Ranged
from ..messages import Message, Refusal, TooLarge, excerpt
from . import golly
from .carried import MAX_RULES
from .pattern import Pattern
from .rows import SIZES

CHUNK = 1 << 18  # characters or cells taken at a time, to bound the memory of reading
MAX_NAME = 200
MAX_COMMENTS = 100_000

DEAD = ".,·∙_-–□◻◽▫⬜░○◯⚪"
ALIVE = "OoОоΟο0*∗XxХх×#@■◼◾▪⬛█▓●•⚫"
SEVERAL = Message("There are several patterns; the first was opened.")

_CELLS = re.compile(rf"[{re.escape(DEAD + ALIVE)}1;|\s]*+|[0-9.]*+O[0-9.O]*+")
_RULE_AMONG_WORDS = re.compile(r"(?i)\bB[0-9][-\w]*/S[-\w/]*(?::\w[-+*,\w]*\w)?")


@dataclass
class Heading:
    """Everything in a file except its cells, gathered as the lines go by."""

    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    rule: Rule = CONWAY
    edges: Edges | None = None
    generation: int = 0
    unknown_rule: Refusal | None = None  # raised in the end, unless a later line has a rule
    rules_named: int = 0

    @property
    def multi_state(self) -> bool:
        return self.rule.states > 2

    def read_line(self, line: str) -> None:
        """Take in a ``#`` or ``!`` line, or prose that stands round the pattern."""
        budget.tick()
        line = line.strip()
        if tagged := re.fullmatch(r"#([A-Za-z])(?:\s(.*))?", line):
            tag, text = tagged[1], tagged[2] or ""
        elif labelled := re.fullmatch(
            r"(?:!|#\s*|!\s+(?!rule))(name|author|rule)\s*:(.*)", line, re.IGNORECASE
        ):
            tag, text = {"name": "N", "author": "O", "rule": "r"}[labelled[1].lower()], labelled[2]
        elif untagged := re.fullmatch(r"(?i)(?:rule|правило)\s*[:=]\s*(\S+?)[,;.]?", line):
            tag, text = "r", untagged[1]
        elif line.startswith(("#", "!")):
            tag, text = "C", uncommented(line)
        elif _looks_like_cells(line):
            tag, text = "C", ""
            self.note(
                Message(
                    "“%(text)s” looks like cells, but is not part of the pattern and was left out.",
                    text=excerpt(line),
                )
            )
        else:
            tag, text = "C", line
            if line:
                self.note(Message("Text round the pattern was kept as a comment."))

        if tag == "N" and not self.name:
            self.name = text.strip()
        elif tag == "O" and not self.author:
            self.author = text.strip()
        elif tag in "rR":
            self._read_remark(text.strip(), line)
        elif text.strip():
            self.comments.append(text)

    def _read_remark(self, text: str, line: str) -> None:
        """Take in a comment that is labelled as the rule, but may hold any words."""
        spelled = _RULE_AMONG_WORDS.search(text[:MAX_NAME])
        for rule in (text, spelled[0] if spelled else text.partition("(")[0].strip()):
            try:
                return self.read_rule(rule)
            except Refusal as refusal:
                problem = refusal
        if len(rule.split()) == 1:
            self.unknown_rule = problem
        elif text:
            self.comments.append(uncommented(line))
            self.note(
                Message(
                    "“%(text)s” names no known rule, and was kept as a comment.", text=excerpt(line)
                )
            )
        return None

    def read_lines(self, text: str) -> None:
        for line in filter(None, text.split("\n")):
            self.read_line(line)

    def read_rule(self, text: str) -> None:
        """Take in a rule as Golly writes it, with its bounds."""
        budget.tick()
        self.rules_named += 1
        if self.rules_named > MAX_RULES:  # each may have to be looked for on the disk
            raise TooLarge("There are more than %(most)s rules.", most=MAX_RULES)
        name, _, bounds = map(str.strip, text.partition(":"))
        self.rule, self.edges = parse_rule(name), None
        self.unknown_rule = None
        if bounds:
            self.read_bounds(bounds)

    def read_bounds(self, text: str) -> None:
        least = 2 * self.rule.neighbourhood.reach if isinstance(self.rule, Ranged) else 0
        self.edges = golly.edges(text, least)
        if self.edges and self.edges != golly.edges(text):
            self.note(
                Message(
                    "The board was enlarged to %(width)s × %(height)s, to hold the rule’s range.",
                    width=self.edges.width,
                    height=self.edges.height,
                )
            )

    def note(self, note: Message) -> None:
        if all(note.template != other.template for other in self.notes):
            self.notes.append(note)

    def pattern(self, cells: Cells, any_span: bool = False) -> Pattern:
        """The finished pattern, from cells that lie where Golly has them."""
        if cells.bounds and not any_span:
            check_span(cells.bounds.span)
        if self.unknown_rule:
            raise self.unknown_rule
        self.rule.check(self.edges)
        if self.edges:
            cells = golly.from_golly(cells, self.edges)
            if cells.bounds and not self.edges.box.covers(cells.bounds):
                raise Refusal(
                    "The pattern does not fit the %(width)s × %(height)s board that its rule sets.",
                    width=self.edges.width or "∞",
                    height=self.edges.height or "∞",
                )
        empty = Board(rule=self.rule, edges=self.edges, generation=self.generation)
        return self.describing(empty.with_cells(cells))

    def describing(self, board: Board) -> Pattern:
        if self.unknown_rule:
            raise self.unknown_rule
        comments = "\n".join(self.comments)
        if re.search(r"\[\[[^\[\]]*\b(PASTE|RANDOMIZE)", comments):
            self.note(Message("A LifeViewer script that adds cells was not run."))
        if len(comments) > MAX_COMMENTS or max(len(self.name), len(self.author)) > MAX_NAME:
            self.note(Message("A very long name or comment was shortened."))
        kept = tuple(comments[:MAX_COMMENTS].splitlines())
        return Pattern(board, self.name[:MAX_NAME], self.author[:MAX_NAME], kept, tuple(self.notes))


def uncommented(line: str) -> str:
    """The words of a comment line. A ``C`` after ``#`` is a tag, unless it starts a word."""
    return re.sub(r"^(?:#C(?![aeiouhlry])|[#!])", "", line.strip()).strip()


def _looks_like_cells(line: str) -> bool:
    """Rather than like a size, or a row of stars or dashes that sets off a title."""
    if len(line) < 3 or not _CELLS.fullmatch(line) or SIZES.fullmatch(line):
        return False
    symbols = set(line) - set(" \t,;|")
    return bool(symbols - set(DEAD)) and symbols != {"*"}


def line_starting(mark: str, text: str) -> re.Match[str] | None:
    """The first line that starts with a match. The mark should itself start with a literal."""
    first = re.search(mark, text)  # many times faster than trying each line
    start = text.rfind("\n", 0, first.start()) + 1 if first else len(text)
    return re.compile(rf"(?m)^[ \t]*{mark}").search(text, start)


def above(signature: re.Match[str]) -> tuple[Heading, int]:
    """What stands above a format's signature, and the number of the signature's line."""
    text, about = signature.string[: signature.start()], Heading()
    about.read_lines(text)
    return about, text.count("\n") + 1


def inner_lines(lines: list[str], holds_cells: Callable[[str], object]) -> range:
    """From the first line of cells to the last. Anything else among them is damage, not prose."""
    indexes = range(len(lines))
    first = next((index for index in indexes if holds_cells(lines[index])), len(lines))
    last = next((index for index in reversed(indexes[first:]) if holds_cells(lines[index])), 0)
    return range(first, last + 1)


def is_blank_or_comment(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def integer(digits: str) -> int:
    number = digits.replace("−", "-").replace("–", "-")
    if len(number) > 2 * MAX_DIGITS or abs(value := int(number)) > LARGEST:
        raise TooLarge("A number has more than %(most)s digits.", most=MAX_DIGITS)
    return value


INTEGER = "[-+−–]?[0-9]+"


def unexpected(text: str, index: int) -> Refusal:
    """Point at the character at an index of the whole text."""
    return unexpected_at(
        text[index], text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    )


def unexpected_at(found: str, line: int, column: int) -> Refusal:
    return Refusal(
        "Unexpected “%(found)s” at line %(line)s, column %(column)s.",
        found=excerpt(found),
        line=str(line),
        column=str(column),
    )
