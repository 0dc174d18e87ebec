"""A pattern as text for other places: an address, or a forum's post."""

import re
from dataclasses import replace
from urllib.parse import quote

from ..messages import TooLarge
from . import rle
from .detection import read_pattern
from .pattern import Pattern
from .writing import is_listable

# Characters. Chats and servers cut long addresses short, so we make shorter ones than we read.
MAX_WRITTEN = 2000
MAX_READ = 16_000

_MAX_CELLS = 100_000  # more are not worth writing out to find that they do not fit
_CODE_TAG = re.compile(r"(?i)\[(?=/?code\b)")


def for_forum(pattern: Pattern) -> str:
    """A tag in a comment would end the block early, so it is broken."""
    return "[code]\n" + _CODE_TAG.sub("[ ", rle.write(pattern).decode()) + "[/code]\n"


def for_address(pattern: Pattern) -> str | None:
    """Its RLE, escaped, if that fits. Comments give way to the cells, a LifeViewer script last."""
    script = tuple(comment for comment in pattern.comments if "[[" in comment and "]]" in comment)
    if is_listable(pattern.board.states, _MAX_CELLS):
        for comments in dict.fromkeys([pattern.comments, script, ()]):
            text = escaped(rle.write(replace(pattern, comments=comments)).decode().rstrip())
            if len(text) <= MAX_WRITTEN:
                return text
    return None


def escaped(text: str) -> str:
    """Even "!" and "$", which a chat may take for the end of a link or for mathematics."""
    return quote(text, safe=" ,/:=").replace(" ", "+")


def from_address(text: str) -> Pattern:
    if len(text) > MAX_READ:
        raise TooLarge("A pattern in an address may have %(most)s characters.", most=MAX_READ)
    return read_pattern(text.encode())
