"""Random work at random latencies, beside a plain model. MODEL_SEEDS=50 makes it a long run."""

import os

import pytest

from e2e.model import User
from tests.sweeps import sample

SEEDS = range(int(os.environ["MODEL_SEEDS"])) if "MODEL_SEEDS" in os.environ else sample([0, 1], 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_board_matches_a_plain_model_after_random_actions(far, link, seed):
    user = User(far, link, seed)
    for _ in range(25):
        user.act()
    user.check()
