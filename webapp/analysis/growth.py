"""Estimate how fast a population grows by sampling it far ahead. This is not a proof."""

import math
from statistics import correlation, linear_regression
from typing import NamedTuple

from ..life import Board, Outgrown
from ..life.stepping import CountedRun
from .runner import Steps

_NEAREST = 1 << 22  # samples must reach this age, far beyond any small methuselah's lifespan
_FARTHEST = 1 << 36
_SLICES = 1000  # slices of an engine's work that one measurement may use
_SLICES_PER_STEP = 13  # slices between two reports of progress
_BUSY = 1000  # a population that the ash of a small soup seldom reaches
_MIN_SAMPLES = 12  # two samples are taken for each doubling of the age
_STRAIGHT = 0.985  # the correlation of a good fit


class PowerLaw(NamedTuple):
    """A population that grows as age ** exponent, measured from age `first` to age `last`."""

    exponent: float
    first: int
    last: int


def is_growing_fast(populations: list[int]) -> bool:
    """Return whether the peak population rose by a quarter in both last doublings of the age."""
    early, middle, late = (max(populations[: len(populations) >> n]) for n in (2, 1, 0))
    return late > _BUSY and late > 1.25 * middle > 1.25**2 * early


def measure_growth(board: Board, age: int) -> Steps[PowerLaw | None]:
    """Fit a power law, or return None unless it still grows after millions of generations."""
    samples = yield from _samples(board, age)
    if len(samples) < _MIN_SAMPLES or samples[-1][0] < _NEAREST:
        return None
    final = [population for _, population in samples[-3:]]
    if max(final) < 1.05 * min(final):  # however long it grew, it has stopped
        return None
    # The latest samples tell most, but a population that rises and falls needs them all.
    latest = (samples[-count:] for count in (2 * _MIN_SAMPLES, _MIN_SAMPLES))
    fitted = next((each for each in latest if correlation(*_logs(each)) > _STRAIGHT), samples)
    ages, populations = zip(*fitted, strict=True)
    third = len(fitted) // 3
    exponent = linear_regression(*_logs(fitted)).slope
    if exponent < 0.1 or max(populations[-third:]) < 1.5 * max(populations[:-third]):
        return None
    return PowerLaw(round(exponent, 2), ages[0], ages[-1])


def _logs(samples: list[tuple[int, int]]) -> tuple[list[float], list[float]]:
    return [math.log(age) for age, _ in samples], [math.log(cells) for _, cells in samples]


def _samples(board: Board, age: int) -> Steps[list[tuple[int, int]]]:
    """Sample (age, population), avoiding powers of 2, at which a replicator is small again."""
    samples: list[tuple[int, int]] = []
    run, born, target = CountedRun(board), board.generation - age, age * 10 // 7 + 1
    while run.slices < _SLICES and target < _FARTHEST:
        try:
            board = run.towards(born + target, _SLICES_PER_STEP)
        except Outgrown:
            break
        if not board.population:
            return []
        if board.generation == born + target:
            samples.append((target, board.population))
            target = target * 10 // 7 + 1
        yield age
    return samples
