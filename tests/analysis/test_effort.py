"""Results depend on counted effort, and not on the clock or on what the caches hold."""

import pytest

from tests.boards import board_of
from tests.clocks import hurry_the_clock
from tests.reference import GOSPER_GUN
from webapp.analysis.effort import SECOND, Effort, EffortSpent
from webapp.analysis.identify import identify
from webapp.analysis.runner import finish
from webapp.life import advance
from webapp.life.stepping import CountedRun
from webapp.search.soups import Spec, soup

ACORN = "bo$3bo$2o2b3o!"


@pytest.mark.parametrize(("text", "kind"), [(GOSPER_GUN, "gun"), (ACORN, "settles")])
def test_identify_gives_its_verdict_on_a_busy_machine(text, kind, monkeypatch):
    usual, hurried = Effort(10 * SECOND), Effort(10 * SECOND)
    finish(identify(board_of(text), effort=usual))
    hurry_the_clock(monkeypatch)
    assert finish(identify(board_of(text), effort=hurried)).kind == kind
    assert hurried.left == usual.left


def test_identify_does_not_know_when_its_effort_is_spent():
    found = finish(identify(board_of(ACORN), effort=Effort(SECOND // 10)))
    assert found.kind == "unknown"
    assert 0 < found.searched < 5206


def test_a_counted_run_does_not_depend_on_earlier_runs():
    start = advance(soup(Spec("seed", board_of("x=0,y=0,rule=B34/S34\n!").rule), 0), 1)
    first = CountedRun(start).towards(10**6, slices=3)
    advance(start, 500)
    assert CountedRun(start).towards(10**6, slices=3) == first
    assert 0 < first.generation < 10**6
    assert first == advance(start, first.generation - 1)


def test_a_jump_beyond_the_effort_is_given_up():
    with pytest.raises(EffortSpent):
        Effort(SECOND // 50).advance(board_of("x=2,y=2,rule=B2/S\n2o$2o!"), 10**5)


def test_a_gun_beside_a_methuselah_is_chaotic_until_that_settles():
    gun = board_of(GOSPER_GUN)
    beside = gun.with_cells(gun.cells | board_of("6bo$2o$bo3b3o!").cells.moved(-200, 0))
    assert finish(identify(gun)).chaotic_generations < 30
    assert finish(identify(beside)).chaotic_generations == 130  # when the diehard dies
