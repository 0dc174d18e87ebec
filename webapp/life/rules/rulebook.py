"""Find a rule file by name: supplied with a pattern, in the host's folder, or built in."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ...charsets import text_of
from ...messages import Refusal, excerpt
from .rule import Rule
from .rule_files import MAX_CHARACTERS, RuleFile, RuleText, read_rule_file

FOLDER_VARIABLE = "LIFEBOARD_RULES"
BUILT_IN = Path(__file__).parent / "built_in"

_at_hand: ContextVar[tuple[RuleFile | RuleText, ...]] = ContextVar("rules at hand", default=())


@contextmanager
def including(*rules: Rule | RuleText) -> Iterator[None]:
    """Within the block, look up rule names in these rule files before any others."""
    files = (rule for rule in rules if isinstance(rule, RuleFile | RuleText))
    token = _at_hand.set((*files, *_at_hand.get()))
    try:
        yield
    finally:
        _at_hand.reset(token)


def find_at_hand(name: str) -> RuleFile | None:
    for rule in _at_hand.get():
        is_named = rule.name.lower() == name.lower()
        if is_named and (found := rule.read() if isinstance(rule, RuleText) else rule):
            return found
    return None


def find_supplied(name: str) -> RuleFile | None:
    """Find a rule file among those passed to `including`, or else in the host's rule folder."""
    if rule := find_at_hand(name):
        return rule
    folder = os.environ.get(FOLDER_VARIABLE, "").strip()
    return in_folder(Path(folder).expanduser(), name) if folder else None


def in_folder(folder: Path, name: str) -> RuleFile | None:
    """Read the named rule file from a folder. For safety, the name never becomes a path."""
    paths = (path for path in folder.glob("*.rule") if path.stem.lower() == name.lower())
    if not (path := max(paths, key=lambda path: path.stem == name, default=None)):
        return None
    try:
        with path.open("rb") as file:
            data = file.read(4 * (MAX_CHARACTERS + 2))  # over the limit in any encoding
    except OSError:
        raise Refusal("The file %(name)s can no longer be read.", name=excerpt(path.name)) from None
    return read_rule_file(re.sub(r"\r+\n?", "\n", text_of(data).rstrip("\x00\x1a")))
