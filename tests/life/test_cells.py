"""Both forms of cells behave like a plain set of points."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.boards import anywhere, near, patches, rectangle
from webapp.life.box import Box
from webapp.life.cells import EMPTY, Cells, Tree, from_points
from webapp.life.soup import soup

tiles = patches()
either_form = tiles | tiles.map(lambda cells: Cells(Tree(cells.tree()))) | patches(anywhere)
boxes = st.builds(Box, near, near, st.integers(0, 150), st.integers(0, 150))


@given(either_form, either_form)
def test_set_operators_agree_with_python_sets(first, second):
    assert set(first | second) == set(first) | set(second)
    assert set(first & second) == set(first) & set(second)
    assert set(first - second) == set(first) - set(second)
    assert (first == second) == (set(first) == set(second))


@given(either_form, anywhere, anywhere)
def test_moving_and_flipping_map_every_cell(cells, dx, dy):
    assert set(cells.moved(dx, dy)) == {(x + dx, y + dy) for x, y in cells}
    assert set(cells.transposed()) == {(y, x) for x, y in cells}
    assert set(cells.upside_down()) == {(x, -1 - y) for x, y in cells}
    assert cells.moved(dx, dy).shift_from(cells) == ((dx, dy) if cells else None)


@given(st.sets(st.tuples(near, near), min_size=1), anywhere)
def test_population_and_bounds_match_the_points(points, far):
    points = {(x + far, y - far) for x, y in points}
    cells = from_points(points)
    xs, ys = zip(*points, strict=True)
    for form in (cells, Cells(Tree(cells.tree()))):
        assert set(form) == points
        assert form.population == len(points)
        assert form.bounds == Box.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)


@given(either_form, boxes)
def test_a_box_crops_or_removes_the_cells_inside_it(cells, box):
    assert set(cells & box) == {point for point in cells if box.holds(*point)}
    assert set(cells - box) == {point for point in cells if not box.holds(*point)}


@given(either_form, st.integers(-9, 3), st.integers(-9, 3), st.sampled_from([0, 1, 3, 5, 6, 7, 80]))
def test_a_bitmap_at_any_scale_shows_the_occupied_blocks(cells, dx, dy, level):
    box = Box((cells.bounds or Box(0, 0, 1, 1)).x >> level, 0, 14, 11)
    box = box.moved(dx, dy + ((cells.bounds or box).y >> level))
    dots = {(box.x + x, box.y + y) for y, x in np.argwhere(cells.bitmap(box, level)).tolist()}
    assert dots == {dot for x, y in cells if box.holds(*(dot := (x >> level, y >> level)))}


def test_a_huge_pattern_is_edited_without_being_expanded():
    side = 10**30
    holed = rectangle(Box(-5, 7, side, side)) - from_points([(3, 9)])
    moved = holed.transposed().moved(1, 1)
    assert moved.population == side * side - 1
    assert moved.bounds == Box(8, -4, side, side)
    assert (10, 4) not in moved
    assert moved.nbytes < 100_000


def test_empty_cells_have_no_bounds_and_stay_empty():
    assert not EMPTY.moved(5, 5).transposed()
    assert EMPTY.bounds is None
    assert not EMPTY.bitmap(Box(2**80, 0, 3, 3)).any()


def test_a_seed_always_gives_the_same_soup():
    assert sorted(soup(Box(0, 0, 4, 2), 50, "1")) == [(0, 0), (0, 1), (2, 1), (3, 0), (3, 1)]
    assert soup(Box(0, 0, 9, 9), 50, "1") != soup(Box(0, 0, 9, 9), 50, "2")


@pytest.mark.parametrize("percent", [0, 35, 100])
def test_a_soup_has_its_density(percent):
    assert soup(Box(0, 0, 200, 200), percent, "x").population / 400 == pytest.approx(percent, 0.02)
