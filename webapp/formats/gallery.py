"""List the patterns of an upload that holds many. Each is read only when it is chosen."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .. import budget
from ..charsets import text_of
from ..life.rules import rulebook
from ..life.rules.rule_files import RuleText
from ..messages import OverQuota, Refusal, TooLarge, excerpt
from . import embedded_rules, forum_threads
from .archives import MAX_ENTRIES, File
from .decoding import decode
from .detection import file_stem, read_files, select_files
from .pattern import Pattern
from .reading import SEVERAL

_NAME = re.compile(r"(?im)^[ \t]*+(?:#N[ \t]|[#!][ \t]*name:)[ \t]*(\S[^\r\n]{0,200})")
_HEAD = 2000  # bytes in which a name is looked for
_LONGEST_LABEL = 60


class Item(NamedTuple):
    label: str
    file: File
    line: int = 0  # where it starts in a thread, or 0 for a whole file


class Gallery(NamedTuple):
    items: list[Item]
    rules: list[RuleText]

    @classmethod
    def of(cls, files: list[File]) -> "Gallery":
        """Make an item for each pattern file, and for each pattern in a text that has several."""
        items, rules = [], []
        for file in select_files(files)[0]:
            budget.tick()
            if file.has_rule:
                text, its_rules = embedded_rules.split(decode(file.data))
                rules += its_rules
                if not embedded_rules.has_pattern(text):
                    continue
            items.append(Item(_name(file.data) or file_stem(file.name), file))
        if len(items) == 1:
            return cls(_posts(items[0].file), rules)
        return cls(_within_limit(post for item in items for post in _patterns_in(item)), rules)

    @property
    def nbytes(self) -> int:
        texts = [*(item.file.data for item in self.items), *(rule.text for rule in self.rules)]
        return sum(len(text) + 500 for text in texts)

    @property
    def is_certain(self) -> bool:
        """Whether there are surely two patterns. Headerless rows may be one damaged pattern."""
        whole = (
            item
            for item in self.items
            if not item.line or embedded_rules.has_pattern(item.file.data.decode())
        )
        return len(list(islice(whole, 2))) == 2

    def search(self, query: str) -> list[int]:
        """Return the numbers of the items whose label or file name has every word of the query."""
        words = query.casefold().split()
        names = (f"{item.label} {item.file.name}".casefold() for item in self.items)
        return [number for number, name in enumerate(names) if all(word in name for word in words)]

    def pattern(self, number: int) -> Pattern:
        item = self.items[number]
        with rulebook.including(*sorted(self.rules, key=lambda rule: _lines_apart(rule, item))):
            return read_files([item.file])


def _lines_apart(rule: RuleText, item: Item) -> int:
    """Count the lines between a rule and a pattern, which uses its nearest version in a thread."""
    if not item.line:
        return 0
    if rule.first_line < item.line:
        return item.line - rule.first_line - rule.text.rstrip().count("\n")
    return rule.first_line - item.line - item.file.data.rstrip().count(b"\n")


def _patterns_in(item: Item) -> list[Item]:
    """Split a text file into its patterns. A file such as ``a.rle`` is one item, left unread."""
    if item.file.is_named_as_pattern:
        return [item]
    try:
        posts = _posts(item.file)
        return posts if len(posts) > 1 and SEVERAL in read_files([item.file]).notes else [item]
    except OverQuota:  # the request's budget ran out, which says nothing about the file
        raise
    except Refusal:  # the cause is shown if the item is chosen
        return [item]


def _posts(file: File) -> list[Item]:
    def item(post: forum_threads.Post) -> Item:
        data = post.text.encode()
        label = _name(data) or excerpt(post.above.rstrip(":"), _LONGEST_LABEL)
        return Item(label, File("", data), post.line)

    return _within_limit(map(item, forum_threads.posts(embedded_rules.split(decode(file.data))[0])))


def _within_limit(items: Iterable[Item]) -> list[Item]:
    if len(listed := list(islice(items, MAX_ENTRIES + 1))) > MAX_ENTRIES:
        raise TooLarge("There are more than %(most)s patterns.", most=MAX_ENTRIES)
    return listed


def _name(data: bytes) -> str:
    found = _NAME.search(text_of(data[:_HEAD]))
    return excerpt(found[1].strip(), _LONGEST_LABEL) if found else ""
