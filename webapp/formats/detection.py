"""Which format a file is in. Only its content decides."""

from dataclasses import replace
from pathlib import PurePath

from ..life.rules import Rule, parse_rule, rulebook
from ..life.rules.rule_files import RuleText
from ..messages import Message, Refusal, excerpt
from . import (
    apgcode,
    carried,
    dblife,
    life105,
    life106,
    macrocell,
    matrix,
    mcell,
    plaintext,
    rle,
    sheet,
    wireworld,
)
from .archives import File, unzipped
from .decoding import decode
from .pattern import Pattern
from .reading import SEVERAL
from .series import first_generation
from .writing import one_line

# Formats that announce themselves. Each reader returns None for text that is not its own.
_SIGNED = [
    macrocell.read,
    life106.read,
    mcell.read,
    rle.read,
    dblife.read,
    rle.read_bare,
    life105.read,
    wireworld.read,
]
# Formats that are known only by the look of their lines. The one that accounts for most of the
# text wins, and of equals the first.
_UNSIGNED = [rle.claim, matrix.claim, sheet.claim, plaintext.claim, apgcode.claim]


class OnlyRule(Refusal):
    """A rule file that came without a pattern."""

    def __init__(self, rule: Rule, text: str) -> None:
        message = Message(
            "This is the rule %(rule)s, without a pattern. Open it together with one.",
            rule=excerpt(rule.notation),
        )
        super().__init__(message.template, **message.values)
        self.rule, self.text = rule, text


class _NoPattern(Refusal):
    pass


def read_pattern(data: bytes) -> Pattern:
    """Read a pattern in any supported format, or raise a ValueError that names the cause."""
    return read_files([File("", data)])


def read_files(files: list[File]) -> Pattern:
    """The first pattern among them, with the rules that came along at hand."""
    texts: list[tuple[str, str]] = []
    rules: list[RuleText] = []
    has_others = False
    for file in unzipped(files):
        if texts and not file.has_rule:
            has_others = True
            continue
        text, its_rules = carried.split(decode(file.data))
        rules += its_rules
        has_others |= bool(texts) and carried.has_pattern(text)
        if text.strip():
            texts.append((file.name, text))
    with rulebook.at_hand(*rules):
        for name, text in texts:
            try:
                pattern = _read_text(text)
            except _NoPattern:
                if not rules:
                    raise
            else:
                notes = [*pattern.notes, *_unused(rules, pattern.board.rule)]
                if has_others and SEVERAL not in notes:
                    notes.append(SEVERAL)
                return replace(pattern, name=pattern.name or stem(name), notes=tuple(notes))
        raise _without_pattern(rules)


def stem(name: str) -> str:
    return one_line(PurePath(name).name.removesuffix(".gz").rsplit(".", 1)[0])[:100]


def _unused(rules: list[RuleText], rule: Rule) -> list[Message]:
    if not rules or any(r.name == rule.notation and r.read() == rule for r in rules):
        return []
    unused = Message(
        "The rule file %(file)s was not used: the pattern’s rule is %(rule)s.",
        file=excerpt(rules[0].name),
        rule=excerpt(rule.notation),
    )
    return [unused]


def _without_pattern(rules: list[RuleText]) -> Refusal:
    for rule in rules:
        if rule.read():  # it means what its name would in a pattern, should that be LifeHistory
            return OnlyRule(parse_rule(rule.name), rule.text)
    return Refusal("The rule file %(file)s has no @TABLE or @TREE.", file=excerpt(rules[0].name))


def _read_text(text: str) -> Pattern:
    for read in _SIGNED:
        if pattern := read(text):
            return pattern
    return first_generation(text, _read_unsigned) or _read_unsigned(text)


def _read_unsigned(text: str) -> Pattern:
    if claims := [found for claim in _UNSIGNED if (found := claim(text))]:
        return max(claims, key=lambda claim: claim.weight).read()
    raise _NoPattern(
        "No pattern was found in this text. RLE, text pictures, Life 1.05 and 1.06, "
        "macrocell, apgcodes and 0/1 matrices can be opened."
    )
