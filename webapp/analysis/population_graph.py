"""Collect the data for a graph of population against generation."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, groupby
from typing import NamedTuple

from ..life import Board, Outgrown
from ..life.stepping import CountedRun
from .effort import SECOND, SLICE_COST, Effort, EffortSpent

MOST_COUNTED = 50_000  # the most generations that are counted one by one

# These are for each second allowed. Single steps take about a quarter of their counted time.
_COUNTING_EFFORT = 3 * SECOND
_SAMPLING_SLICES = SECOND // SLICE_COST // 4
_SAMPLES = 240
_COMMON_PERIODS = 2 * 3 * 5 * 7 * 11 * 13 * 23


class Curve(NamedTuple):
    populations: dict[int, int]  # by generation, in order
    counted_to: int  # no generation is left out up to this one

    @property
    def first(self) -> int:
        return next(iter(self.populations))

    @property
    def last(self) -> int:
        return next(reversed(self.populations))

    @property
    def peak(self) -> int:
        """The first generation with the most cells."""
        return max(self.populations, key=self.populations.__getitem__)

    def outline(self, columns: int) -> list[int]:
        """Choose the generations to draw: both ends, and the extremes of each pixel column."""
        first, span, kept = self.first, self.last - self.first + 1, {self.first, self.last}
        for _, group in groupby(self.populations, lambda n: (n - first) * columns // span):
            column = list(group)
            kept |= {pick(column, key=self.populations.__getitem__) for pick in (min, max)}
        return sorted(kept)


def curve(board: Board, last: int, seconds: float) -> Curve:
    """Count the population of every generation while that is affordable, and then sample it.

    The seconds are of counted effort, so the same question always gives the same curve.
    """
    populations = {board.generation: board.population}
    effort = Effort(int(seconds * _COUNTING_EFFORT))
    with suppress(Outgrown, EffortSpent):
        for _ in range(min(last - board.generation, MOST_COUNTED)):
            board = effort.advance(board)
            populations[board.generation] = board.population
    # A stride that shared a factor with an oscillator's period would hide some of its phases.
    strides = count(-(-(last - board.generation) // _SAMPLES))
    stride = next(n for n in strides if math.gcd(n, _COMMON_PERIODS) == 1)
    if board.generation < last:
        populations |= _samples(board, last, stride, int(seconds * _SAMPLING_SLICES))
    return Curve(populations, max(populations) if stride == 1 else board.generation)


def _samples(board: Board, last: int, stride: int, slices: int) -> Iterator[tuple[int, int]]:
    """Yield (generation, population) at each stride, within that many slices of engine work."""
    run = CountedRun(board)
    with suppress(Outgrown):
        while board.generation < last and run.slices < slices:
            board = run.towards(min(board.generation + stride, last), slices - run.slices)
            yield board.generation, board.population


def ticks(least: int, most: int, intervals: int) -> range:
    """Return round numbers that divide an axis into at most that many intervals."""
    rough = max(-(-(most - least) // intervals), 1)
    power = 10 ** (len(str(rough)) - 1)
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return range(least + -least % step, most + 1, step)
