"""Searching soups in B3/S23, beside Identify in version 1.0."""

import json
import subprocess
import sys

from tests.reference import ROOT
from webapp.formats import Pattern, rle
from webapp.life.engines import warm_up
from webapp.search.soups import Spec, soup

from .measuring import cost_of, medians, report, the_release

SEED, SOUPS, IDENTIFIED = "lifeboard_b", 100_000, 200

# Each prints its soups a processor second, once the kernels are loaded.
_IDENTIFY = """
import json, sys, time
from webapp.formats import read_pattern
from webapp.analysis.identify import identify
from webapp.analysis.slices import finish
boards = [read_pattern(text.encode()).board for text in json.load(sys.stdin)]
finish(identify(read_pattern(b"b2o$2o$bo!").board))
began = time.process_time()
for board in boards:
    finish(identify(board))
print(len(boards) / (time.process_time() - began))
"""
_SEARCH = f"""
import time
from webapp.search.batches import tally
from webapp.search.soups import Spec
tally(Spec("warm"), 0, 1)
began = time.process_time()
print(tally(Spec("{SEED}"), 0, {SOUPS}).soups / (time.process_time() - began))
"""


def rate(code, folder, given=""):
    command = [sys.executable, "-c", code]
    return float(subprocess.check_output(command, cwd=folder, input=given, text=True))


def searching(soups, jobs):
    """The whole command's seconds, and its largest process's megabytes."""
    command = [sys.executable, "-m", "webapp", "search", "--json", f"--seed={SEED}"]
    return cost_of([*command, f"--soups={soups}", f"--jobs={jobs}"])


def main():
    warm_up.exercise("counts", "search-counts")
    soups = [rle.write(Pattern(soup(Spec(SEED), n))).decode() for n in range(IDENTIFIED)]
    with the_release() as release:
        new, old = medians(
            lambda: rate(_SEARCH, ROOT),
            lambda: rate(_IDENTIFY, release, json.dumps(soups)),
            rounds=3,
        )
    figure = f"{new / old:.0f}× ({new:,.0f}; version 1.0's Identify {old:.0f})"
    report("Soups a processor second", figure, "100×", new >= 100 * old)

    (_, few), (one, many) = searching(3 * SOUPS // 10, 1), searching(3 * SOUPS, 1)
    two, _ = searching(3 * SOUPS, 2)
    figure = f"{one / two:.2f}× ({one:.0f} s and {two:.0f} s)"
    report("Two cores over one", figure, "1.8×", one >= 1.8 * two)
    figure = f"{many / few:.2f}× ({few:.0f} MB and {many:.0f} MB)"
    report("Memory at ten times the soups", figure, "Flat", many <= 1.1 * few)
