"""How fast a population grows, measured over far jumps. It is a measurement, not a proof."""

import math
from statistics import correlation, linear_regression
from typing import NamedTuple

from ..life import Board, Outgrown
from ..life.stepping import CountedRun
from .runner import Steps

_NEAREST = 1 << 22  # generations: far beyond the life of any methuselah that fits on a screen
_FARTHEST = 1 << 36
_SLICES = 1000  # of an engine's work, in all
_SLICES_PER_STEP = 13  # slices between two reports of progress
_BUSY = 1000  # cells, which the ash of a small soup seldom has
_MIN_SAMPLES = 12  # samples, of which two go to a doubling of the age
_STRAIGHT = 0.985  # the correlation of a good fit


class PowerLaw(NamedTuple):
    """The population goes as the age to this power, between these ages."""

    exponent: float
    first: int
    last: int


def is_growing_fast(populations: list[int]) -> bool:
    """Whether the record has risen markedly in each of the last two doublings of the age."""
    early, middle, late = (max(populations[: len(populations) >> n]) for n in (2, 1, 0))
    return late > _BUSY and late > 1.25 * middle > 1.25**2 * early


def measure_growth(board: Board, age: int) -> Steps[PowerLaw | None]:
    """None unless it can be followed for millions of generations, and is still growing then."""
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
    """Ages and populations. The ages are not round: at powers of 2 a replicator is small again."""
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
