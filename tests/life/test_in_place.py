import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference import EXAMPLES, naive_step, ones
from webapp.life import game_of_life
from webapp.life.edges import Edges

matrices = st.integers(1, 9).flatmap(
    lambda width: st.lists(
        st.lists(st.integers(0, 1), min_size=width, max_size=width), min_size=1, max_size=9
    )
)


@pytest.mark.parametrize(("before", "after"), EXAMPLES)
def test_examples_change_in_place(before, after):
    matrix = copy.deepcopy(before)
    rows = list(matrix)
    assert game_of_life(matrix) is None
    assert rows == after


@given(matrices)
def test_agrees_with_the_naive_stepper(matrix):
    expected = naive_step(ones(matrix), edges=Edges(len(matrix[0]), len(matrix)))
    game_of_life(matrix)
    assert ones(matrix) == expected
    assert {cell for row in matrix for cell in row} <= {0, 1}


@pytest.mark.parametrize(
    "matrix", [[[1, 1, 1], [1]], [[1], [1, 1]], [[1, 1], [1, 2]], [[1, -1]], [[1, "1"]], [[None]]]
)
def test_a_bad_matrix_is_refused_and_left_unchanged(matrix):
    before = copy.deepcopy(matrix)
    with pytest.raises(ValueError, match="row"):
        game_of_life(matrix)
    assert matrix == before
