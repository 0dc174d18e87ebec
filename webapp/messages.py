"""Words for users, kept apart from their values until the language is known."""

from collections.abc import Mapping
from dataclasses import dataclass


class Message:
    """An English template and the values for its ``%(name)s`` slots."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template % {
            name: f"{value:,}" if isinstance(value, int) else value
            for name, value in self.values.items()
        }


@dataclass(frozen=True)
class Translations:
    """A user's own text in several languages, by their codes. English is always among them."""

    by_language: Mapping[str, str]

    def __str__(self) -> str:
        return self.by_language["en"]


Text = str | Message | Translations


class Refusal(ValueError):
    """Something that cannot be done, with the cause in words for the user."""

    def __init__(self, template: str, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(str(self.message))


class TooLarge(Refusal):
    """Input past a stated limit."""


class OverQuota(Refusal):
    """The visitor has as much of something as they may."""


class Conflict(Refusal):
    """Things are not as the visitor thinks."""


class Busy(Exception):
    """Nothing was done, and the same request may be sent again shortly.

    It is no `Refusal`, so that whatever handles bad input cannot take it for that.
    """

    message = Message("The server is busy with other heavy work. Try again in a moment.")


class Paused(Busy):
    """The page keeps the request, and sends it again."""

    message = Message("Your teacher has paused the class")


def excerpt(text: str, length: int = 40) -> str:
    """Enough of a user's text to recognise it by, on one line."""
    shown = "".join(char if char.isprintable() else " " for char in text[:length])
    return shown + "…" if len(text) > length else shown


def printable(line: str) -> str:
    """With spaces for all that is unseen, but the two joiners that Persian and emoji need."""
    return "".join(char if char.isprintable() or char in "\u200c\u200d" else " " for char in line)
