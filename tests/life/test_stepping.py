import json
import threading
from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.boards import board_of, boards, patches, plane_boards
from tests.reference import (
    GLIDER,
    GOLLY_PATTERNS,
    GOSPER_GUN,
    SHARED,
    golly,
    naive_advance,
    needs_golly,
    needs_shared,
)
from webapp.formats import Pattern, read_pattern, rle
from webapp.life import Board, advance, engines, stepping
from webapp.life.box import Box
from webapp.life.cells import from_points
from webapp.life.edges import Edges
from webapp.life.engines import warm_up
from webapp.life.rules import parse_rule
from webapp.life.soup import soup


@pytest.mark.parametrize(
    ("edges", "before", "after"),
    [
        (Edges(4, 4), [(1, 0), (0, 1), (1, 1)], {(0, 0), (1, 0), (0, 1), (1, 1)}),
        (Edges(5, 5), [(0, 0), (4, 1), (4, 2), (4, 3)], {(3, 2), (4, 2)}),
        (Edges(5, 5, wrap=True), [(1, 0), (2, 0), (3, 0)], {(2, 4), (2, 0), (2, 1)}),
        (Edges(7, 3), [(4, 1), (5, 1), (6, 1)], {(5, 0), (5, 1), (5, 2)}),
        (Edges(1, 1, wrap=True), [(0, 0)], set()),
    ],
)
def test_cells_at_the_edges_follow_the_topology(edges, before, after):
    assert set(advance(Board(from_points(before), edges=edges)).cells) == after


@given(boards, st.integers(0, 12), st.integers(0, 12))
def test_two_advances_equal_one_and_leave_the_first_board_unchanged(board, a, b):
    before = set(board.cells)
    later = advance(advance(board, a), b)
    assert later == advance(board, a + b)
    assert (set(later.cells), later.generation) == (naive_advance(board, a + b), a + b)
    assert set(board.cells) == before


@given(plane_boards(), st.lists(patches(), max_size=3))
def test_a_board_edited_between_steps_advances_correctly(board, edits):
    for edit in edits:
        board = advance(board, 3)
        board = board.with_cells((board.cells | edit) - (board.cells & edit))
    assert set(advance(board, 3).cells) == naive_advance(board, 3)


@pytest.mark.parametrize(
    ("edges", "rule", "generations", "calls"),
    [
        (Edges(25, 25), "Life", 1, 1),
        (Edges(26, 25), "Life", 1, 0),
        (Edges(25, 25, wrap=True), "Life", 1, 0),
        (Edges(25, 25), "HighLife", 1, 0),
    ],
)
def test_small_dead_edged_boards_use_the_in_place_step(
    monkeypatch, edges, rule, generations, calls
):
    seen = []
    monkeypatch.setattr(stepping, "game_of_life", seen.append)
    advance(replace(board_of(GLIDER), edges=edges, rule=parse_rule(rule)), generations)
    assert len(seen) == calls


def test_small_steps_do_not_wait_for_the_compiler(monkeypatch):
    monkeypatch.setattr(warm_up, "_prepared", {"counts": threading.Event()})
    monkeypatch.delattr(engines, "start")
    gun = board_of(GOSPER_GUN)
    assert set(advance(gun, 30).cells) == naive_advance(gun, 30)
    assert advance(gun, 10**6, seconds=0) is gun


def test_the_plane_has_no_edge():
    glider = board_of(GLIDER)
    assert advance(glider, 2**40).cells.shift_from(glider.cells) == (274_877_906_944,) * 2
    assert advance(glider, 10**200).cells.shift_from(glider.cells) == (10**200 // 4,) * 2


def test_the_gosper_gun_has_its_known_population_at_generation_two_to_the_64th():
    assert advance(board_of(GOSPER_GUN), 2**64).population == 3_074_457_345_618_258_644


def test_endless_growth_stays_within_memory():
    switch_engine = board_of("3obo$o$3b2o$b2obo$obobo!")
    assert advance(switch_engine, 1000).population == 203
    assert advance(switch_engine, 10**9).population > 10**8


def test_a_glider_circles_a_torus_for_ever():
    board = replace(board_of(GLIDER), edges=Edges(8, 6, wrap=True))
    assert advance(board, 96 * 10**30).cells == board.cells


def test_a_glider_wraps_around_the_largest_torus():
    corner = board_of(GLIDER).cells.at(8189, 8189)
    board = Board(corner, edges=Edges(8192, 8192, wrap=True))
    assert advance(board, 12).cells == corner.at(0, 0)


def test_a_run_in_slices_equals_one_without():
    board = Board(soup(Box(0, 0, 300, 300), 40, "slices"))
    sliced, slices = board, 0
    while sliced.generation < 20_000:
        sliced, slices = advance(sliced, 20_000 - sliced.generation, seconds=0), slices + 1
    assert slices > 3
    assert sliced == advance(board, 20_000)


@given(boards, st.lists(st.integers(1, 40), max_size=8))
def test_a_run_through_several_generations_equals_advancing_to_each(board, strides):
    generations = [board.generation + gone for gone in accumulate(strides)]
    expected = [advance(board, generation - board.generation) for generation in generations]
    assert list(stepping.advance_through(board, generations)) == expected


def test_a_run_that_is_out_of_time_stops_early_and_loses_no_work():
    start = board = Board(soup(Box(0, 0, 300, 300), 40, "slices"))
    calls = 0
    while board.generation < 20_000:
        (board,) = stepping.advance_through(board, [20_000, 20_001], seconds=-1)
        calls += 1
    assert calls > 3
    assert board == advance(start, 20_000)


def test_time_does_not_run_backwards():
    with pytest.raises(ValueError, match="backwards"):
        advance(Board(), -1)


@needs_golly
@pytest.mark.parametrize(
    ("rule", "edges", "generations"),
    [
        ("Life", None, 5000),
        ("HighLife", None, 10**6),
        ("Day & Night", Edges(100, 71, wrap=True), 300),
        ("Life", Edges(129, 71), 300),
    ],
)
def test_soups_agree_with_golly(rule, edges, generations):
    board = Board(soup(Box(0, 0, 100, 71), 45, "golly"), parse_rule(rule), edges)
    expected = read_pattern(golly(rle.write(Pattern(board)), generations)).board
    assert advance(board, generations) == expected


@needs_golly
@pytest.mark.parametrize(
    ("file", "generations"),
    [("HashLife/metapixel-galaxy.mc.gz", 5000), ("HashLife/metacatacryst.mc", 2**22)],
)
def test_huge_patterns_agree_with_golly(file, generations):
    data = (GOLLY_PATTERNS / file).read_bytes()
    board = read_pattern(data).board
    assert advance(board, generations) == read_pattern(golly(data, generations)).board


@needs_shared
def test_famous_patterns_reach_their_known_populations():
    facts = json.loads((SHARED / "facts.json").read_text("utf-8"))["patterns"]
    for fact in facts:
        for generation, population in fact.get("populations", {}).items():
            assert advance(board_of(fact["rle"]), int(generation)).population == population
