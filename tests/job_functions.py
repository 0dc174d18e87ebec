"""Functions for tests to run as jobs. A child process imports them by name."""

import itertools
import os
import sys
from pathlib import Path

from webapp import budget
from webapp.messages import Refusal


def uninterruptible(pid_file, megabytes=0):
    """Never return, and never release the GIL or run a signal handler, like a SAT solver."""
    yield 0
    ballast = b"x" * (megabytes << 20)
    Path(f"{pid_file}.new").write_text(str(os.getpid()))
    Path(f"{pid_file}.new").replace(pid_file)
    return sum(itertools.repeat(0)), ballast


def ticking_for_ever():
    yield 0
    while True:
        budget.tick()


def dividing_by_zero():
    yield 0
    return 1 / 0


def returning_a_closure():
    return lambda: None


def refusing():
    yield 0
    raise Refusal("Type a name.")


def killing_itself():
    yield 0
    os._exit(9)


def import_path():
    print("A library may print.")
    return sys.path
