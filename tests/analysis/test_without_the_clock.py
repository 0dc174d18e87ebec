"""The graph, Follow and rewinding give the same result however slowly the server runs."""

import itertools
from unittest.mock import patch

import pytest

from tests.boards import board_of
from tests.reference import GLIDER
from webapp.analysis.moving_objects import find_moving_object
from webapp.analysis.population_graph import curve
from webapp.analysis.rewinding import advance_or_rewind
from webapp.library.entries import built_in
from webapp.life import Board, advance
from webapp.life.box import Box
from webapp.life.soup import soup
from webapp.messages import TooLarge


@pytest.fixture
def racing_clock():
    """A minute passes whenever anyone looks."""
    return patch("time.monotonic", side_effect=itertools.count(10**9, 60).__next__)


def test_a_sampled_graph_is_the_same_on_a_slow_server(racing_clock):
    acorn = board_of("bo$3bo$2o2b3o!")
    expected = curve(acorn, 10**6, seconds=0.1)
    assert 0 < expected.counted_to < expected.last
    with racing_clock:
        assert curve(acorn, 10**6, seconds=0.1) == expected


def test_a_rakes_engine_is_found_on_a_slow_server(racing_clock):
    rake = next(entry for entry in built_in() if entry.id == "space-rake").pattern().board
    board = advance(rake, 100)
    with racing_clock:
        found = find_moving_object(board)
    assert 2 * max(map(abs, found.shift)) == found.period


def test_a_glider_is_rewound_on_a_slow_server(racing_clock):
    glider = board_of(GLIDER)
    with racing_clock:
        assert advance_or_rewind(glider, -1000, seconds=2) == glider.cells.moved(-250, -250)


def test_too_much_to_rewind_is_refused_by_its_size():
    with pytest.raises(TooLarge):
        advance_or_rewind(Board(soup(Box(0, 0, 500, 500), 35, "seed")), -1, seconds=2)
