"""Split a text that holds several patterns, such as a forum's thread."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from .. import budget
from . import rle
from .rule_lines import RULE_LINE

_COMMENTS = re.compile(r"(?m)^[ \t]*+[#!].*")
_END = re.compile(r"(?m)^(?![ \t]*+#)[^!\n]*+!.*\n?")
_SCRIPTS = re.compile(r"(?:[ \t]*+(?:#C )?[ \t]*+\[\[.*\n?)*+")
# Without a header a pattern must have its lines to itself. An empty line is a row of a picture.
_HEADERLESS = re.compile(
    rf"""(?mx) ^[ \t]*+ (?:
        (?=[0-9bo]*+\$) [0-9bo$]++ (?: \n [ \t]*+ [0-9bo$]++ (?=!?[ \t]*+$) )*+ !?
        | {rle.ONE_ROW}
        | x[spq][0-9]++_[0-9a-z]++ (?:/\S++)?
        | [.O*]{{2,}}+ (?: [ \t]*+ \n++ [ \t]*+ [.O*]++ (?=[ \t]*+$) )++
    ) [ \t]*+ $\n?"""
)


class Post(NamedTuple):
    text: str
    above: str  # the last line of prose before the pattern
    line: int


def posts(text: str) -> Iterator[Post]:
    """Yield each pattern in decoded text, with its own comments but not the prose between."""
    done, line = 0, 1
    for start, end in _spans(text):
        budget.tick()
        before = text[done:start].split("\n")
        first = len(before) - 1
        while first and (_COMMENTS.match(before[first - 1]) or RULE_LINE.match(before[first - 1])):
            first -= 1
        own = "\n".join(before[first:]) + text[start:end]
        above = next((words for words in reversed(before[:first]) if words.strip()), "")
        yield Post(own, above.strip(), line + first)
        done, line = end, line + text.count("\n", done, end)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    starts = (text.rfind("\n", 0, header.start()) + 1 for header in rle.headers(text))
    done = 0
    for start, following in pairwise(chain(starts, [len(text)])):
        if start < following:
            yield from _headerless(text, done, start)
            end = _END.search(text, start, following)
            done = _past_scripts(text, end.end(), following) if end else following
            yield start, done
    yield from _headerless(text, done, len(text))


def _past_scripts(text: str, start: int, end: int) -> int:
    """Return where any LifeViewer script directly under a pattern ends, as it belongs to it."""
    scripts = _SCRIPTS.match(text, start, end)
    return scripts.end() if scripts else start


def _headerless(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for found in _HEADERLESS.finditer(text, start, end):
        budget.tick()
        if len(set(found[0]) - set(" \t\n")) > 1 or "O" in found[0]:  # not just a dividing line
            yield found.start(), _past_scripts(text, found.end(), end)
