"""Identifying the acorn."""

from tests.boards import board_of
from webapp.analysis import independent_parts, periodic_objects
from webapp.analysis.identify import identify
from webapp.analysis.runner import finish
from webapp.life.engines import warm_up

from .measuring import medians, report, timed


def identify_acorn():
    periodic_objects._find_cycle.cache_clear()
    independent_parts.parts.cache_clear()
    seconds, found = timed(lambda: finish(identify(board_of("bo$3bo$2o2b3o!"))))
    assert (found.lifespan, found.final.population) == (5206, 633)
    return seconds


def main():
    warm_up.exercise("counts")
    [seconds] = medians(identify_acorn)
    report("Identifying the acorn", f"{seconds:.2f} s", "2 s", seconds < 2)
