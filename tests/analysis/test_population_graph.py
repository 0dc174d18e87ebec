import pytest

from tests.boards import board_of
from tests.reference import naive_step
from webapp.analysis.population_graph import MOST_COUNTED, curve, ticks
from webapp.lessons.labs import shape
from webapp.life import Board


def test_every_generation_is_counted():
    found, cells = curve(Board(shape("pulsar")), 300, seconds=600), set(shape("pulsar"))
    for generation in range(301):
        assert found.populations[generation] == len(cells)
        cells = naive_step(cells)
    assert found.counted_to == 300


def test_the_drawing_keeps_the_true_peak():
    found = curve(board_of("b2o$2o$bo!"), 5000, seconds=600)
    assert (found.peak, found.populations[found.peak]) == (821, 319)
    assert {0, 821, 5000} <= set(found.outline(50))
    assert len(found.outline(50)) <= 102


def test_samples_show_every_phase():
    found = curve(Board(shape("pulsar")), MOST_COUNTED + 240 * 3, seconds=600)
    assert (found.counted_to, found.last) == (MOST_COUNTED, MOST_COUNTED + 720)
    assert {p for n, p in found.populations.items() if n > MOST_COUNTED} == {48, 56, 72}


@pytest.mark.parametrize(
    ("least", "most", "marks"),
    [(0, 319, [0, 100, 200, 300]), (0, 1, [0, 1]), (95, 131, [100, 110, 120, 130])],
)
def test_ticks_are_round(least, most, marks):
    assert list(ticks(least, most, 4)) == marks
