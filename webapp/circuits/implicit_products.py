"""Decide whether letters written together, as in ``AB + C``, mean "A and B" or one name.

The two cannot always be told apart, so wherever there is doubt a note says how they were read.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from ..messages import Message, excerpt
from .tokens import Span, Token, normalized_name, operator_of

_LETTER = re.compile(r"[^\W\d_](?:_?\d+)?")  # perhaps with an index, as in x1 or x_1
# The letters that textbooks give to inputs, each group in its order.
_USUAL = ("abcdef", "pqrs", "wxyz", "абвгде", "авс", "ху")
_ALGEBRA = set("+*∗·⋅∙•×.'")
_SHORT = 3  # letters. A longer word in small letters is not taken for a product.


def is_letter(name: str) -> bool:
    return bool(_LETTER.fullmatch(name))


def split_products(
    tokens: list[Token], declared: Collection[str]
) -> tuple[list[Token], list[Message]]:
    """Give each letter of a product a token of its own, and read v between operands as “or”.

    `declared` are the inputs that are listed in front, as in ``f(s, t) =``.
    """
    names = [token.text for token in tokens if token.kind == "name"]
    known = {normalized_name(name) for name in (*names, *declared) if is_letter(name)}
    is_algebra = any(token.text in _ALGEBRA for token in tokens)
    # Case does not matter in a name, so a word in one spelling is a word in all.
    words = {normalized_name(name) for name in names if not _is_product(name, known, is_algebra)}
    words |= set(map(normalized_name, declared))
    apart: list[Token] = []
    for token in tokens:
        is_product = token.kind == "name" and normalized_name(token.text) not in words
        apart += _letters(token) if is_product else [token]
    for index in range(1, len(apart) - 1):
        before, token, after = apart[index - 1 : index + 2]
        if token.text in ("v", "V") and before.ends_operand and after.begins_operand:
            apart[index] = token._replace(kind="or")
    notes = (_note(token, apart, is_algebra) for token in tokens if token.kind == "name")
    return apart, list({str(note): note for note in notes if note}.values())


def _is_product(word: str, known: set[str], is_algebra: bool) -> bool:
    letters = _LETTER.findall(word)
    if len(letters) < 2 or "".join(letters) != word or any(map(operator_of, letters)):
        return False
    if all(len(letter) > 1 for letter in letters) or known >= set(map(normalized_name, letters)):
        return True
    text = "".join(letter[0] for letter in letters)
    if "v" in text and text.replace("v", "").isupper():
        return True
    if len(text) == 2 and (text.isupper() or (is_algebra and text.islower())):
        return True
    inputs = re.sub(r"(?<=.)v(?=.)", "", text.lower())
    return any(_are_from(group, inputs, in_order=not text.isupper()) for group in _USUAL)


def _are_from(group: str, letters: str, in_order: bool) -> bool:
    places = [group.find(letter) for letter in letters]
    return min(places) >= 0 and (not in_order or all(a < b for a, b in pairwise(places)))


def _letters(token: Token) -> Iterator[Token]:
    start, end = token.span
    is_as_typed = len(token.text) == end - start  # no accent was joined, and no soft hyphen dropped
    for match in _LETTER.finditer(token.text):
        span = Span(start + match.start(), start + match.end()) if is_as_typed else token.span
        yield Token("name", match[0], span)


def _note(name: Token, apart: list[Token], is_algebra: bool) -> Message | None:
    """Say how a name was read, if it might have been meant otherwise."""
    word = name.text
    parts = [token for token in apart if name.span.start <= token.span.start < name.span.end]
    if len(parts) > 1:
        reading = "".join(_with_sign(*pair) for pair in pairwise(parts))
        first = "∨" if parts[0].kind == "or" else parts[0].text
        joined = f"{parts[0].text}_{word[len(parts[0].text) :]}"
        return Message(
            "“%(text)s” is read as %(reading)s. To make it one input, call it %(name)s.",
            text=excerpt(word),
            reading=first + reading,
            name=joined,
        )
    if is_letter(word) or "_" in word:
        return None
    if is_algebra or len(word) <= _SHORT or not word[1:].islower() or operator_of(word[1:-1]):
        return Message(
            "“%(text)s” is read as one input. If you meant several, put operators between them.",
            text=excerpt(word),
        )
    return None


def _with_sign(before: Token, token: Token) -> str:
    if token.kind == "or":
        return " ∨"
    return f" {token.text}" if before.kind == "or" else f" ∧ {token.text}"
