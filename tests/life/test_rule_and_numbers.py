import pytest

from webapp.life import Refusal
from webapp.life.numbers import parse_count
from webapp.life.rule import PRESETS, Rule


@pytest.mark.parametrize(
    ("rule", "spellings"),
    [
        ("B3/S23", ["b3s23", "S23/B3", "23/3", "Life", "conway", " B3 / S32 ", "В3/S23"]),
        ("B2/S", ["B2", "/2", "b2s", "Seeds"]),
        ("B3678/S34678", ["Day & Night", "day and night", "DayAndNight"]),
    ],
)
def test_spellings_of_a_rule(rule, spellings):
    assert {str(Rule.parse(spelling)) for spelling in spellings} == {rule}


def test_presets_know_their_names():
    assert [Rule.parse(rule).name for rule in PRESETS.values()] == list(PRESETS)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("B0/S", "B0"),
        ("B3/S239", "9 neighbours"),
        ("B2-a/S12", "Hensel"),
        ("B3_S23-a4ei6", "Hensel"),
        ("345/2/4", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("W110", "Wolfram"),
        ("MAPARYXfhZofugWaH7o", "MAP"),
        ("B2/S34H", "hexagonal"),
        ("B13/S012V", "von Neumann"),
        ("WireWorld", "WireWorld"),
        ("", "not supported"),
    ],
)
def test_other_rules_are_refused_by_name(rule, cause):
    with pytest.raises(Refusal, match=cause):
        Rule.parse(rule)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("5206", 5206),
        ("1 000\xa0000", 10**6),
        ("1,000,000", 10**6),
        ("1e9", 10**9),
        ("2.5E3", 2500),
        ("1e30", 10**30),
        ("2^64", 2**64),
        ("2**10", 1024),
    ],
)
def test_counts(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1,5", "1.25e1", "²", "9^9^9", "9^999999999", "9" * 5000]
)
def test_bad_counts(text):
    with pytest.raises(Refusal):
        parse_count(text)
