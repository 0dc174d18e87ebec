"""What the benchmarks share."""

import statistics
import time


def timed(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def medians(*measurements, rounds=5):
    """Take the measurements by turns, so that a busy moment hurts them alike."""
    taken = [[measure() for measure in measurements] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*taken, strict=True)]


def report(case, figure, target, met):
    print(f"{case:<44} {figure:<52} {target:<14} {'met' if met else 'MISSED'}", flush=True)
