"""Test Census and Identify on boards that have edges."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.boards import board_of
from tests.reference import GLIDER
from webapp.analysis.census import census
from webapp.analysis.identify import identify
from webapp.analysis.runner import finish
from webapp.analysis.shapes import cells_of, shape_of, wrapped
from webapp.lessons.labs import shape
from webapp.library.naming import name_census
from webapp.life import Board, advance
from webapp.life.edges import Edges
from webapp.life.rules import parse_rule
from webapp.life.soup import soup


def within(text, width, height, wrap=False, at=(0, 0)):
    edges = Edges(width, height, wrap)
    return Board(cells_of(wrapped(shape_of(shape(text).moved(*at)), edges)), edges=edges)


def named(board):
    named_census = name_census(finish(census(board)), board.rule)
    found = Counter({"unidentified": named_census.unidentified})
    for entry, cycle, occurrences in named_census.groups:
        found[entry.id if entry else cycle.kind] += len(occurrences)
    return +found


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("seed", range(8, 16))
def test_the_census_of_a_settled_soup_predicts_its_next_generations(seed, wrap):
    edges = Edges(40, 25, wrap)
    board = advance(Board(soup(edges.box, 35, str(seed)), edges=edges), 6000)
    found = finish(census(board))
    assert not found.unidentified
    for later in range(4):
        cells = frozenset().union(*(s.cells(later) for s in found.occurrences))
        assert wrapped(cells, edges) == shape_of(advance(board, later).cells)


@pytest.mark.parametrize(
    ("board", "objects"),
    [
        (within("3o!", 9, 9, at=(3, 0)), {"unidentified": 3}),
        (within("3o!", 3, 3, at=(0, 1)), {"blinker": 1}),
        (within("3o$obo$3o!", 3, 3), {"unidentified": 8}),
        (within("6o3$2o$2o!", 6, 9, True), {"unidentified": 6, "block": 1}),
        (within("6o2$6o!", 6, 4, True), {"still life": 1}),
        (within("block", 3, 3, True), {"block": 1}),
        (within("queen-bee-shuttle", 40, 20, True, at=(30, 17)), {"queen-bee-shuttle": 1}),
    ],
)
def test_a_census_takes_the_edges_into_account(board, objects):
    assert named(board) == objects


def test_a_still_life_too_large_to_name_is_not_changing():
    board = board_of(("2ob" * 30 + "$") * 2 + "$" + (("2ob" * 30 + "$") * 2 + "$") * 29 + "!")
    assert named(board) == {"still life": 1}


@pytest.mark.parametrize(
    ("board", "kind", "is_affected"),
    [
        (board_of("[[0,1,1],[1,1,0],[0,1,0]]"), "dies", True),
        (within(GLIDER, 8, 8), "settles", True),
        (within(GLIDER, 300, 300), "settles", True),
        (within("r-pentomino", 12, 12, True), "dies", True),
        (within("6o2$6o!", 6, 4, True), "still life", True),
        (replace(within("o!", 9, 9, at=(4, 4)), rule=parse_rule("B1357/S1357")), "settles", True),
        (within("2o!", 2, 1), "dies", False),
        (within("block", 2, 2), "still life", False),
        (within("diehard", 80, 80, at=(35, 35)), "dies", False),
        (within("diehard", 80, 80, True, at=(77, 79)), "dies", False),
        (within(GLIDER, 8, 8, True, at=(7, 7)), "spaceship", False),
        (board_of("2o!"), "dies", False),
    ],
)
def test_identify_says_when_the_edges_changed_the_result(board, kind, is_affected):
    found = finish(identify(board))
    assert (found.kind, found.affected_by_edges) == (kind, is_affected)
