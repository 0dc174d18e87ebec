"""Check the built-in rule files against Golly's files of the same names."""

import numpy as np
import pytest

from tests.reference import GOLLY_PATTERNS, golly, needs_golly
from webapp.formats import Pattern, read_pattern, rle
from webapp.life import Board, advance
from webapp.life.cells import from_grid
from webapp.life.rules import parse_rule

NAMES = ["WireWorld", "Langtons-Ant", "BriansBrain"]


def random_board(rule, seed=1):
    grid = np.random.default_rng(seed).integers(rule.states, size=(150, 150), dtype=np.uint8)
    return Board.of(from_grid(grid), rule)


@needs_golly
@pytest.mark.parametrize("generations", [1, 30])
@pytest.mark.parametrize("name", NAMES)
def test_built_in_rules_agree_with_golly(name, generations):
    board = random_board(parse_rule(name))
    folder = GOLLY_PATTERNS.parent / "Rules"
    theirs = read_pattern(golly(rle.write(Pattern(board)), generations, "RuleLoader", folder))
    assert advance(board, generations).states.at(0, 0) == theirs.board.states.at(0, 0)


@pytest.mark.parametrize("name", NAMES)
def test_every_state_has_a_name_and_a_colour(name):
    rule = parse_rule(name)
    assert rule.notation == name
    assert {0, *rule.colours} == set(rule.state_names) == set(range(rule.states))


def test_brians_brain_is_a_generations_rule():
    table, counts = (random_board(parse_rule(name)) for name in ("BriansBrain", "/2/3"))
    assert advance(table, 10).states == advance(counts, 10).states
