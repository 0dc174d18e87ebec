from itertools import combinations

import pytest

from webapp.life.rules import parse_rule
from webapp.life.rules.rule_files import read_rule_file
from webapp.life.rules.state_names import state_names
from webapp.rendering.palettes import PLAIN, palette


def table(states, more=""):
    return read_rule_file(
        f"@RULE Still\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n"
        f"1,0,0,0,0,1\n{more}"
    )


def luminance(colour):
    """By the WCAG's own formula."""
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H", "W30", "R5,C2,S33-57,B34-45"])
def test_two_states_are_plain(rule):
    assert palette(parse_rule(rule)) == PLAIN
    assert list(map(str, state_names(parse_rule(rule)))) == ["dead", "alive"]


@pytest.mark.parametrize("rule", ["/2/3", "345/2/4", "2/2/25", "R2,C9,S3-5,B4"])
def test_dying_cells_fade_towards_the_ground_but_never_into_it(rule):
    for ground, *colours in palette(parse_rule(rule)):
        contrasts = [contrast(ground, colour) for colour in colours]
        assert len(colours) == parse_rule(rule).states - 1
        assert contrasts == sorted(set(contrasts), reverse=True)
        assert contrasts[-1] > 1.4


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_live_marks_stand_out_more_than_dead_ones(rule):
    for ground, *colours in palette(parse_rule(rule)):
        assert len(set(colours)) == len(set(map(str, state_names(parse_rule(rule))))) - 1
        contrasts = [contrast(ground, colour) for colour in colours]
        assert min(contrasts[::2]) > max(contrasts[1::2])


def test_a_file_keeps_its_colours_unless_they_would_vanish():
    rule = table(7, "@COLORS\n1 255 0 0\n2 255 255 255\n3 255 255 0\n4 0 0 60\n5 190 190 0\n")
    for ground, *colours in palette(rule):
        assert colours[0] == (255, 0, 0)
        assert min(contrast(ground, colour) for colour in colours) > 1.9
        for pair in combinations(colours, 2):
            assert max(abs(a - b) for a, b in zip(*pair, strict=True)) > 20
    assert palette(rule).dark[2:4] == ((255, 255, 255), (255, 255, 0))


def test_every_one_of_256_states_has_a_colour_and_a_name():
    rule = table(256, "@NAMES\n1 100% <wire>\n")
    assert [len(colours) for colours in palette(rule)] == [256, 256]
    names = list(map(str, state_names(rule)))
    assert (names[:3], len(set(names))) == (["state 0", "100% <wire>", "state 2"], 256)
