"""Heat, volatility, mod, symmetry and rules, against published values and by running them."""

import re
from dataclasses import replace

import pytest

from tests.analysis.test_identify import identity
from tests.analysis.test_puffers import pattern
from tests.boards import board_of
from tests.reference import GLIDER, naive_step
from tests.sweeps import sample
from webapp.analysis.identify import identify
from webapp.analysis.pattern_symmetry import Orientations
from webapp.analysis.runner import finish
from webapp.analysis.statistics import report
from webapp.life import advance
from webapp.life.edges import Edges
from webapp.life.rules import parse_rule
from webapp.life.rules.hensel import PICTURES
from webapp.life.rules.two_state import TwoState


def report_on(board):
    return finish(report(board, identity(board)))


@pytest.mark.parametrize(
    ("id", "heat", "volatility", "mod", "symmetry", "populations", "size"),
    [
        ("block", 0, 0, 1, "D8_4", (4, 4), (2, 2)),
        ("blinker", 4, 0.8, 1, "D4_+1", (3, 3), (3, 3)),
        ("pulsar", 42.7, 0.73, 3, "D8_1", (48, 72), (15, 15)),
        ("pentadecathlon", 22.4, 1, 15, "D4_+2", (12, 40), (9, 16)),
        ("figure-eight", 16.5, 1, 8, "D4_x4", (12, 26), (10, 10)),
        ("glider", 4, 1, 2, "C1", (5, 5), (3, 3)),
        ("lwss", 11, 1, 2, "C1", (9, 12), (4, 5)),
    ],
)
def test_statistics_match_published_values(id, heat, volatility, mod, symmetry, populations, size):
    found = report_on(advance(pattern(id))).statistics
    assert (round(found.heat, 1), round(found.volatility, 2)) == (heat, volatility)
    assert (found.mod, found.symmetry, found.populations) == (mod, symmetry, populations)
    assert tuple(sorted(found.size)) == size


@pytest.mark.parametrize(
    ("rle", "name"),
    [
        ("2o$bo$b2o!", "C2_1"),
        ("2o$b2o!", "C2_2"),
        ("3o$b3o!", "C2_4"),
        ("bo$b4o$bobo$4o$3bo!", "C4_1"),
        ("bo$b3o$3o$2bo!", "C4_4"),
        ("3o$bo!", "D2_+1"),
        ("o$2o$2o$o!", "D2_+2"),
        ("2o$obo$bo!", "D2_x"),
        ("4o$4o!", "D4_+4"),
        ("2o$obo$b2o!", "D4_x1"),
    ],
)
def test_symmetries_have_catagolues_names(rle, name):
    assert Orientations(board_of(rle)).symmetry == name


@pytest.mark.parametrize(
    ("id", "least", "most"),
    [("glider", "B3/S23", "B3678/S0235678"), ("gosper-gun", "B3/S23", "B38/S238")],
)
def test_rule_ranges_match_published_ones(id, least, most):
    assert tuple(map(str, report_on(pattern(id)).rules[0])) == ("totalistic", least, most)


def film(board, birth, survival, length):
    frames = [set(board.cells)]
    for _ in range(length):
        frames.append(naive_step(frames[-1], birth, survival))
    return frames


@pytest.mark.parametrize(
    "id", sample(["lwss", "block", "pufferfish", "pentadecathlon", "pulsar"], 2)
)
def test_a_pattern_works_at_both_ends_of_its_rule_range_and_not_beyond(id):
    board = pattern(id)
    _, least, most = report_on(board).rules[0]
    own = film(board, {3}, {2, 3}, 48)
    assert all(film(board, end.birth, end.survival, 48) == own for end in (least, most))
    for count in range(9):
        end = least if count in least.birth else most
        if count and (count in least.birth or count not in most.birth):
            assert film(board, end.birth ^ {count}, end.survival, 48) != own
        end = least if count in least.survival else most
        if count in least.survival or count not in most.survival:
            assert film(board, end.birth, end.survival ^ {count}, 48) != own


def test_the_isotropic_rules_of_a_glider():
    glider = board_of(GLIDER)
    _, least, most = report_on(glider).rules[1]

    def flies(rule):
        steps = range(1, 5)
        return all(
            advance(glider.with_rule(rule), n).cells == advance(glider, n).cells for n in steps
        )

    assert flies(least)
    assert flies(most)
    births, survivals = most.names(alive=False), most.names(alive=True)
    for name in sorted(PICTURES.keys() - births - {"0"})[:3]:
        assert not flies(TwoState.naming(births | {name}, survivals))
    for name in sorted(least.names(alive=True))[:3]:
        assert not flies(TwoState.naming(births, survivals - {name}))


def test_the_periods_of_a_pulsars_cells():
    cells = report_on(pattern("pulsar")).periods.cells
    assert {period: each.population for period, each in cells.items()} == {1: 24, 3: 64}


def test_statistics_are_the_same_across_a_seam():
    board = replace(board_of(GLIDER), edges=Edges(8, 6, wrap=True))
    assert report_on(advance(board, 22)).statistics == report_on(board_of(GLIDER)).statistics


def test_an_agar_is_measured_on_its_torus():
    found = report_on(board_of("#CXRLE Pos=-2,-2\nx = 4, y = 4, rule = B3/S23:T4,4\n4o2$4o!"))
    assert (found.statistics.heat, found.statistics.symmetry) == (0, None)
    assert [str(end) for end in found.rules[0][1:]] == ["B/S2", "B1234578/S012345678"]


def test_a_ship_with_dying_cells_is_measured():
    found = report_on(board_of("x = 2, y = 2, rule = /2/3\n2A$2B!"))
    assert (found.statistics.heat, found.statistics.symmetry) == (6, "D2_+2")
    assert str(found.rules[0].least) == "/2/3"


@pytest.mark.parametrize(
    ("rule", "spelled"),
    [("B3/S23", "b3s23"), ("B2-a/S12-i3", "b2-as12-i3"), ("B4/S2V", None), ("B3/S23V", None)],
)
def test_a_catagolue_link_spells_the_same_rule_in_a_family_that_it_knows(rule, spelled):
    block = board_of(f"x = 2, y = 2, rule = {rule}\n2o$2o!")
    linked = finish(identify(block)).cycle.catagolue_url.rpartition("/")[2]
    assert re.fullmatch("b[1-8ceaiknjqrytwz-]*s[0-8ceaiknjqrytwz-]*", linked)
    assert parse_rule(linked).transitions == block.rule.transitions
    assert spelled in (None, linked)
