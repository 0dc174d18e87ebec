"""Collision tables, against the known counts and a plain stepper."""

from collections import Counter
from functools import cache

import pytest

from tests.boards import board_of
from tests.clocks import hurry_the_clock
from tests.reference import naive_step
from webapp.analysis import collisions
from webapp.analysis.collisions import approaches, colliding_object
from webapp.analysis.runner import finish
from webapp.library.collision_table import CollisionTable
from webapp.library.entries import built_in
from webapp.life import Refusal


def cycle(id):
    return colliding_object(next(entry for entry in built_in() if entry.id == id).pattern().board)


@cache
def table(first, second, angle):
    found = CollisionTable(cycle(first), approaches(cycle(first), cycle(second))[angle])
    finish(found.fill())
    return found


def alone(results):
    """How many leave just one of each object."""
    single = (r.groups[0] for r in results if len(r.groups) == 1)
    return Counter(group.entry.id for group in single if len(group.occurrences) == 1)


@pytest.mark.parametrize(("angle", "count", "empty"), [(90, 38, 11), (180, 33, 17)])
def test_two_gliders_meet_in_the_known_ways(angle, count, empty):
    results = table("glider", "glider", angle).results
    assert len(results) == count
    assert sum(result.id == "nothing" for result in results) == empty


def test_two_glider_collisions_have_the_known_products():
    made = alone(table("glider", "glider", 90).results + table("glider", "glider", 180).results)
    assert {"block", "blinker", "pond", "beehive", "loaf", "boat", "eater-1", "glider"} <= set(made)


@pytest.mark.parametrize("pair", [("block", "glider"), ("glider", "block")])
def test_a_glider_hits_a_block_in_six_ways(pair):
    results = table(*pair, 0).results
    assert len(results) == 6
    assert alone(results) == {"block": 1}


def test_running_each_collision_gives_its_listed_product():
    found = table("glider", "glider", 180)
    for square in found.sheets("nothing")[0].squares.values():
        cells = set(square.collision.board(found.rule).cells)
        assert len(cells) == 10
        for _ in range(square.result.board.generation):
            assert cells
            cells = naive_step(cells)
        assert not cells


@pytest.mark.parametrize(
    ("first", "second", "angle"), [("lwss", "glider", 135), ("block", "lwss", 0)]
)
def test_the_order_of_the_two_objects_makes_no_difference(first, second, angle):
    def keys(one, other):
        ways = approaches(cycle(one), cycle(other))[angle]
        return {collision.key for collision in collisions.collisions(cycle(one), ways)}

    assert keys(first, second) == keys(second, first)


def test_a_busy_machine_makes_the_same_table(monkeypatch):
    usual = [result.id for result in table("glider", "glider", 180).results]
    hurry_the_clock(monkeypatch)
    assert [result.id for result in table.__wrapped__("glider", "glider", 180).results] == usual
    assert "unsettled" not in usual


def test_the_angles_are_those_that_the_two_can_meet_at():
    assert list(approaches(cycle("lwss"), cycle("glider"))) == [45, 135]
    assert list(approaches(cycle("lwss"), cycle("loafer"))) == [0, 90, 180]
    with pytest.raises(Refusal, match="never meet"):
        approaches(cycle("block"), cycle("blinker"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b2o$2o$bo!", "must be a still life"),
        ("2o30b2o$2o30b2o!", "at most 60 cells"),
        ("x = 2, y = 2, rule = B2/S34H\n2o$2o!", "square grid"),
    ],
)
def test_what_cannot_collide_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        colliding_object(board_of(text))


def test_too_large_a_table_is_refused(monkeypatch):
    monkeypatch.setattr(collisions, "MAX_COLLISIONS", 5)
    with pytest.raises(Refusal, match="more than 5 ways"):
        table.__wrapped__("glider", "glider", 90)
