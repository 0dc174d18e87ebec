"""Recognise a rule named outside an RLE header, as in ``#R 23/36`` or ``Rule: Maze``."""

import re

_NOTATION = r"(?:[BbSs]?[0-9][-\w]*+|[BbSs]?)/[BbSs0-9]\S*+"
_WORD = "(?i:rule|rulestring|правило)"
RULE_LINE = re.compile(
    rf"""(?mx) ^[ \t]*+ (?:
        \#[Rr] (?: [ \t]++ | (?={_NOTATION}) )
        | [#!] {_WORD} [ \t]++ (?![:=])
        | (?:[#!]|//)? [ \t]*+ {_WORD} [ \t]*+ [:=]
        | (?:[#!]|//)? [ \t]*+ (?:{_WORD}|(?i:rules|правила)) [ \t:=,;]++ (?={_NOTATION}[ \t]*+$)
        | (?=[Bb][0-9][-\w]*+/[Ss]\S*+[ \t]*+$)
    ) (?P<rule>.*)"""
)
_AMONG_WORDS = re.compile(r"(?i)(?<![^\s(\[\"“«])B[0-9][-\w]*/S\S*")
_LIKE_NOTATION = re.compile(r"(?i)[0-9]\s*/|/\s*[0-9]|\b[BS]\s*[0-9]|\bR[0-9]+\s*,")
_LONGEST_NAME = 4  # words
_PREFIX_LENGTH = 200  # characters


def rules_in_sentence(text: str) -> list[str]:
    """Return the different rules in B/S notation that a sentence mentions."""
    found = (rule.rstrip('.,;:)]"”»') for rule in _AMONG_WORDS.findall(text[:_PREFIX_LENGTH]))
    return list(dict.fromkeys(found))


def is_meant_as_rule(text: str) -> bool:
    """Return whether the words after a label are a rule, known or not, rather than a remark."""
    words = text[:_PREFIX_LENGTH].split()
    if len(words) == 1 or _LIKE_NOTATION.search(text[:_PREFIX_LENGTH]):
        return True
    is_name = text[:1].isupper() and not any(word.islower() and len(word) > 3 for word in words)
    return len(words) <= _LONGEST_NAME and (is_name or text.lower().endswith("life"))
