"""Split a formula's text into tokens: names, constants, operators and brackets."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..messages import Message, Refusal, excerpt

Operator = Literal["not", "and", "nand", "xor", "xnor", "or", "nor", "implies", "iff"]
Kind = Operator | Literal["name", "constant", "prime", "open", "close", "equals", "comma"]


class Span(NamedTuple):
    """The position of a token or a node, as the slice ``text[start:end]`` of the formula."""

    start: int
    end: int


class Token(NamedTuple):
    kind: Kind
    text: str
    span: Span

    @property
    def begins_operand(self) -> bool:
        return self.kind in ("name", "constant", "open", "not")

    @property
    def ends_operand(self) -> bool:
        return self.kind in ("name", "constant", "close", "prime")


class Mistake(Refusal):
    """What is wrong with a formula, and where. The span is empty only if the text is blank."""

    def __init__(self, span: Span, message: Message) -> None:
        super().__init__(message.template, **message.values)
        self.span = span


def normalized_name(name: str) -> str:
    """Return a key that is equal for names that differ only in case or in look-alike letters."""
    return unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)


BRACKETS = {"(": ")", "[": "]", "{": "}"}
TRUE = ("1", "true", "истина", "⊤")

_FALSE = ("0", "false", "ложь", "⊥")
_OTHER_KINDS: dict[str, Kind] = {
    **dict.fromkeys(TRUE + _FALSE, "constant"),
    **dict.fromkeys(BRACKETS, "open"),
    **dict.fromkeys(BRACKETS.values(), "close"),
    **{"'": "prime", "=": "equals", ":=": "equals", ",": "comma"},
}
_LOOKALIKES = str.maketrans("авекмнорстухіјѕ", "abekmhopctyxijs")
_PRIMES = "'’‘′ʹʼ`´"
_DASHES = "‐‑–—−"
_SPELLINGS: dict[Operator, str] = {
    "not": "not не ! ~ ¬",
    "and": "and и & && ∧ ⋀ /\\ * ∗ · ⋅ ∙ • × .",
    "nand": "nand ↑ ⊼",
    "xor": "xor либо ксор ^ ⊕ ⨁ ⊻",
    "xnor": "xnor ⊙",
    "or": "or или | || ∨ ⋁ \\/ +",
    "nor": "nor ↓ ⊽",
    "implies": "implies импликация следует влечёт влечет -> --> => ==> → ⟶ ⇒ ⟹ ⊃",
    "iff": "iff эквиваленция эквивалентность эквивалентно равносильно <-> <--> <=> <==> ↔ ⟷ ⇔ ⟺ ≡",
}
# The spellings of more than one word. A longer one comes before any that begins it.
_PHRASES: dict[Operator, str] = {
    "xnor": r"искл(?:ючающее)?[\s.-]*или-не|либо-не",
    "xor": r"искл(?:ючающее)?[\s.-]*или",
    "nand": r"и-не|не-и|штрих\s+шеффера",
    "nor": r"или-не|не-или|стрелка\s+пирса",
}
_OPERATORS = {word: operator for operator, words in _SPELLINGS.items() for word in words.split()}
_OPERATORS_BY_NAME = {normalized_name(word): operator for word, operator in _OPERATORS.items()}
_SIGNS = sorted((word for word in _OPERATORS if not word.isalpha()), key=len, reverse=True)
_TOKEN = re.compile(
    "|".join(
        [
            *(rf"(?P<{operator}>(?:{phrase})\b)" for operator, phrase in _PHRASES.items()),
            r"\w[\w\u0300-\u036f\xad]*",
            *map(re.escape, _SIGNS),
            r":=|\S",
        ]
    ),
    re.IGNORECASE,
)


def tokens_of(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer("".join(map(_plain, text))):
        word, span = unicodedata.normalize("NFC", match[0].replace("\xad", "")), Span(*match.span())
        if phrase := next((operator for operator in _PHRASES if match[operator]), None):
            yield Token(phrase, word, span)
        elif word:
            yield _token(word, span)


def operator_of(word: str) -> Operator | None:
    # “he” is a name, but “не” with one Latin letter in it is a slip of the keyboard.
    if word.isascii():
        return _OPERATORS.get(word.lower())
    return _OPERATORS_BY_NAME.get(normalized_name(word))


def unexpected_word(word: str, span: Span) -> Mistake:
    shown = excerpt(word) if word.isprintable() else f"U+{ord(word[0]):04X}"
    message = Message(
        "“%(text)s” has no meaning here. Use operators such as and, or and not, brackets, "
        "0, 1, and names that begin with a letter.",
        text=shown,
    )
    return Mistake(span, message)


def _plain(char: str) -> str:
    """Replace a typographic character by one plain one, so that positions do not shift."""
    if unicodedata.category(char) == "Cf" and char != "\xad":
        return " "
    if char in _PRIMES + _DASHES:
        return "'" if char in _PRIMES else "-"
    plain = unicodedata.normalize("NFKC", char)
    return plain if len(plain) == 1 else char


def _token(word: str, span: Span) -> Token:
    if kind := operator_of(word) or _OTHER_KINDS.get(word.lower()):
        return Token(kind, word, span)
    if _has_bar(word):
        message = Message("A bar over letters cannot be read. Write A' or not A instead.")
        raise Mistake(span, message)
    if word[0].isalpha() and word.replace("_", "").isalnum():
        return Token("name", word, span)
    raise unexpected_word(word, span)


def _has_bar(word: str) -> bool:
    """Return whether a word has an overbar for “not”. In a long word a macron is just spelling."""
    apart = unicodedata.normalize("NFD", word)
    return "\u0305" in apart or ("\u0304" in apart and (word.isupper() or len(word) <= 2))
