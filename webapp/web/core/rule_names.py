"""Named rules in the visitor's language. Files and posts keep the notation."""

from ...life.rules import Rule
from ...life.rules.named import NAMED, name_of
from .language import gettext


def translated(name: str) -> str:
    """Translate a built-in rule's name. A notation or a rule file's name stays as it is."""
    return gettext(name) if name in NAMED else name


def rule_name(rule: Rule) -> str:
    return translated(name_of(rule))


def untranslated(text: str) -> str:
    """Turn a translated rule name back into English, so that it can be typed as it is shown."""
    return next((name for name in NAMED if gettext(name).casefold() == text.casefold()), text)
