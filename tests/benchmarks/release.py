"""The engine's standard cases and the frame rates, beside the last release in the same run."""

import subprocess
import sys
import tempfile
from functools import partial

from playwright.sync_api import sync_playwright

from tests.browsers import launch_options
from tests.reference import ROOT

from .engines import JUMPS, LIDKA, soup_file
from .frames import ours as frames_a_second
from .load import RELEASE, both_servers
from .measuring import medians, report, the_release

NOISE = 0.1  # two runs of the same code can differ by this much

# It uses only documented names, so that any release can run it. The first run loads the kernels.
TIME_A_PATTERN = """
import sys, time
from pathlib import Path
from webapp.formats import read_pattern
from webapp.life import advance

def seconds():
    board, began = read_pattern(Path(sys.argv[1]).read_bytes()).board, time.process_time()
    for _ in range(int(sys.argv[3])):
        board = advance(board, int(sys.argv[2]))
    return time.process_time() - began

print(min(seconds() for _ in range(4)))
"""


def seconds(folder, *arguments):
    command = [sys.executable, "-c", TIME_A_PATTERN, *map(str, arguments)]
    return float(subprocess.check_output(command, cwd=folder))


def engines():
    with the_release(RELEASE) as release, tempfile.TemporaryDirectory() as folder:
        soup = soup_file(folder, 1024)
        cases = {
            "1024² soup, 1,000 generations": (soup, 1000, 1),
            "Lidka, 30,000": (LIDKA, 30_000, 1),
            **{case: (*jump, 1) for case, jump in JUMPS.items()},
            "Soup in 1,000 single steps": (soup, 1, 1000),
        }
        for case, arguments in cases.items():
            runs = (partial(seconds, code, *arguments) for code in (ROOT, release))
            new, old = medians(*runs, rounds=3)
            figure = f"{new / old:.2f}× the time ({new * 1000:.0f} ms; release {old * 1000:.0f} ms)"
            report(case, figure, "No slower", new <= (1 + NOISE) * old)


def frames():
    with (
        both_servers() as servers,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options(playwright.chromium)) as browser,
    ):
        for width, height in [(64, 40), (120, 75), (1024, 1024)]:
            runs = (partial(frames_a_second, browser, server, width, height) for server in servers)
            new, old = medians(*runs, rounds=3)
            figure = f"{new:.1f} frames a second; release {old:.1f}"
            report(f"{width}×{height} soup", figure, "No slower", new >= (1 - NOISE) * old)


def main():
    engines()
    frames()
