"""Running a batch of soups. Each soup's fate depends on it alone."""

from collections import Counter

from ..analysis.census import census
from ..analysis.identify import identify
from ..analysis.runner import finish
from ..life import advance
from ..life.engines.kernel_kinds import is_bitwise
from .soups import Spec, soup
from .tally import Tally, cut_off, settled

# Lower than the limits of `burning`, as a generation costs far more here.
_MOST_GENERATIONS = 40_000
_MOST_POPULATION = 20_000


def tally(spec: Spec, first: int, count: int) -> Tally:
    """What becomes of `count` consecutive soups."""
    numbers = range(first, first + count)
    if is_bitwise(spec.rule):
        from .fast_census import burnt  # it imports Numba, which a server need not wait for

        return burnt(spec, numbers)
    return sum((identified(spec, number) for number in numbers), Tally())


def identified(spec: Spec, number: int) -> Tally:
    """The slow way, which suits any rule."""
    start = soup(spec, number)
    steps, next_look = identify(start, _MOST_GENERATIONS), 128
    try:
        while True:
            if next(steps) == next_look:
                if advance(start, next_look).population > _MOST_POPULATION:
                    return cut_off(number, "explodes")
                next_look *= 2
    except StopIteration as end:
        found = end.value
    if found.kind == "unknown" and not found.growth:
        return cut_off(number, "restless")
    if found.kind not in ("settles", "dies", "still life", "oscillator", "spaceship"):
        return cut_off(number, "grows")
    objects = found.objects if found.final else finish(census(start, found.period))
    counts = Counter(occurrence.cycle.signature for occurrence in objects.occurrences)
    return settled(number, found.lifespan or 0, counts)
