"""Sample long lists of test cases. With EXHAUSTIVE=1, as in CI, every case runs."""

import math
import os
import random
import subprocess
from pathlib import Path


def _commit():
    """Return the short hash of the checked-out commit, or "0" outside a Git checkout."""
    command = ["git", "-C", Path(__file__).parent, "rev-parse", "--short", "HEAD"]
    try:
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return "0"


IS_EXHAUSTIVE = bool(os.environ.get("EXHAUSTIVE"))
# Each commit samples other cases. Parallel workers inherit the variable, so they agree.
SEED = os.environ["SWEEP_SEED"] = os.environ.get("SWEEP_SEED") or _commit()


def sample(cases, count, seed=0):
    """Return the first case and a random choice of the others. `seed` varies it within a run."""
    cases = list(cases)
    if IS_EXHAUSTIVE or len(cases) <= count:
        return cases
    chosen = random.Random(f"{SEED} {seed}").sample(range(1, len(cases)), count - 1)
    return [cases[index] for index in sorted([0, *chosen])]


def rounds(count):
    """Return a quarter of this number of rounds, or all of them with EXHAUSTIVE=1."""
    return count if IS_EXHAUSTIVE else math.ceil(count / 4)
