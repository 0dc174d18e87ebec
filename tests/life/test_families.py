"""Check the engines against bgolly and each other, with random rules and topologies."""

import base64
import re
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards import board_of
from tests.life.test_engines import run
from tests.reference import GOLLY_PATTERNS, needs_golly
from tests.sweeps import rounds
from webapp.life import Board, Outgrown, advance, engines
from webapp.life.box import Box
from webapp.life.cells import from_grid
from webapp.life.engines import engine_cache, numpy_step
from webapp.life.engines.engine import SLICE
from webapp.life.engines.hashlife.engine import HashLifeEngine
from webapp.life.engines.kernel_kinds import kind_of
from webapp.life.engines.multistate import rule_kernels
from webapp.life.engines.multistate.grid import GridEngine
from webapp.life.engines.warm_up import SAMPLES
from webapp.life.rules import parse_rule
from webapp.life.soup import soup

LETTERS = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""]
seeds = st.integers(0, 2**32).map(np.random.default_rng)


def some(rng, things, chance=0.4):
    return "".join(str(thing) for thing in things if rng.random() < chance)


def hensel_counts(rng, first):
    counts = map(int, some(rng, range(first, 9), 0.6))
    letters = ((n, some(rng, LETTERS[n])) for n in counts)
    return "".join(f"{n}{some(rng, '-') if chosen else ''}{chosen}" for n, chosen in letters)


def counts(rng, first=1):
    """Return a random rule's births, survivals and neighbourhood suffix."""
    suffix, most = [("", 8), ("H", 6), ("V", 4)][rng.integers(3)]
    if not suffix and rng.random() < 0.7:
        return hensel_counts(rng, first), hensel_counts(rng, 0), ""
    return some(rng, range(first, most + 1)), some(rng, range(most + 1)), suffix


def map_rule(rng, has_b0=False):
    bits = rng.random(rng.choice([512, 128, 32])) < 0.4
    bits[0] = has_b0
    return "MAP" + base64.b64encode(np.packbits(bits).tobytes()).decode().rstrip("=")


def larger_than_life_rule(rng):
    reach, shape = int(rng.integers(1, 8)), rng.choice(list("MNC"))
    least = 2 * reach * (reach + 1)  # neighbours, in the smallest shape
    born, survives = (sorted(rng.integers(1, least + 1, 2)) for _ in range(2))
    states, middle = rng.choice([0, 0, 3, 20]), rng.integers(2)
    return "R{},C{},M{},S{}..{},B{}..{},N{}".format(reach, states, middle, *survives, *born, shape)


def generations_rule(rng):
    states = rng.choice([3, 4, 9, 256])
    if rng.random() < 0.2:
        return f"{map_rule(rng)}/{states}"
    return "{1}/{0}/{3}{2}".format(*counts(rng), states)


# For each family, the Golly algorithm that runs it and a function that makes a random rule.
FAMILIES = {
    "counts and letters": ("QuickLife", lambda rng: "B{}/S{}{}".format(*counts(rng))),
    "MAP": ("QuickLife", map_rule),
    "B0": ("QuickLife", lambda rng: "B0{}/S{}{}".format(*counts(rng))),
    "MAP with B0": ("QuickLife", lambda rng: map_rule(rng, has_b0=True)),
    "Wolfram": ("QuickLife", lambda rng: f"W{2 * rng.integers(128)}"),
    "Generations": ("Generations", generations_rule),
    "Larger than Life": ("Larger than Life", larger_than_life_rule),
    "History": ("RuleLoader", lambda rng: "LifeHistory"),
    "table": ("RuleLoader", lambda rng: "WireWorld"),
}
families = pytest.mark.parametrize("family", FAMILIES)


def bounds(rng, family):
    width, height = rng.choice([14, 15, 16, 21, 64, 70], 2)
    shift = rng.integers(-13, 14)
    plain = ["", "", f":P{width},{height}", f":T{width},{height}"]
    others = [
        *(f":T{width}{shift:+},{height}", f":T{width},{height}{shift:+}"),
        *(f":T0,{height}", f":T{width},0", f":P0,{height}", f":P{width},0"),
        *(f":K{width}*,{height}", f":K{width},{height}*"),
        *(f":K{width}*+1,{height}", f":K{width},{height}*+1"),
        *(f":C{width},{height}", f":S{width}"),
    ]
    return rng.choice(plain if family == "Larger than Life" else plain + others)


def random_rle(rng, family, suffix):
    """Return a random 14 × 14 pattern, which touches every edge of the smallest boards."""
    rule = FAMILIES[family][1](rng)
    states = min(parse_rule(rule).states, 7)
    grid = np.where(rng.random((14, 14)) < 0.4, 1, rng.integers(0, states, (14, 14)))
    grid[rng.random((14, 14)) < 0.3] = 0
    symbols = "bo" if states == 2 else ".ABCDEF"
    body = "$\n".join("".join(symbols[state] for state in row) for row in grid)
    return f"#CXRLE Pos=-7,-7\nx = 14, y = 14, rule = {rule}{suffix}\n{body}!\n"


def shape_in_golly(text, algorithm, generations):
    """Run an RLE in bgolly, and return each cell's state by its place in the bounding box."""
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "in.rle"), Path(folder, "out.rle")
        source.write_text(text)
        flags = ["-q", "-q", "-i", "1", "-s", f"{GOLLY_PATTERNS.parent}/Rules/"]
        command = ["bgolly", "-a", algorithm, *flags, "-m", str(generations), "-o", result, source]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        body = "".join(result.read_text().splitlines()[1:])
    cells, x, y = {}, 0, 0
    for count, prefix, symbol in re.findall(r"(\d*)([p-y]?)([bo.A-X$])", body):
        count = int(count or 1)
        if symbol == "$":
            x, y = 0, y + count
            continue
        if symbol not in "b.":
            state = 1 if symbol == "o" else ord(symbol) - 64 + 24 * (ord(prefix or "o") - ord("o"))
            cells |= {(x + n, y): state for n in range(count)}
        x += count
    return cells


def shape(board):
    grid = board.states.grid(board.states.bounds or Box(0, 0, 0, 0))
    return {(x, y): state for (y, x), state in np.ndenumerate(grid) if state}


@needs_golly
@families
@given(rng=seeds, generations=st.sampled_from([1, 2, 7, 40]))
def test_every_rule_family_agrees_with_golly(family, rng, generations):
    text = random_rle(rng, family, bounds(rng, family))
    expected = shape_in_golly(text, FAMILIES[family][0], generations)
    assert shape(advance(board_of(text), generations)) == expected, text


@families
@settings(max_examples=rounds(30))
@given(rng=seeds, runs=st.lists(st.integers(1, 25), min_size=1, max_size=3))
def test_every_engine_agrees_with_the_numpy_step(family, rng, runs):
    board = board_of(random_rle(rng, family, bounds(rng, family)))
    board = replace(board, generation=int(rng.integers(2)))
    expected = numpy_step.step(board, sum(runs))
    assert run(engines.start(board), *runs) == expected
    if not board.rule.alternates:
        assert run(GridEngine(board.states, board.rule, board.edges), *runs) == expected
    for generations in runs:
        board = advance(board, generations)
    assert board.states == expected


@pytest.mark.parametrize("family", ["counts and letters", "MAP", "Generations", "History", "table"])
@settings(max_examples=rounds(15))
@given(rng=seeds, runs=st.lists(st.integers(1, 40), min_size=1, max_size=2))
def test_hashlife_agrees_with_the_numpy_step_near_and_far_from_the_origin(family, rng, runs):
    board, far = board_of(random_rle(rng, family, "")), int(rng.choice([0, 2**50]))
    engine = HashLifeEngine(board.states.moved(far, -far), board.rule)
    assert run(engine, *runs, work=500) == numpy_step.step(board, sum(runs)).moved(far, -far)


def test_each_kind_of_kernel_has_a_sample():
    assert [kind_of(Board(rule=parse_rule(rule))) for rule in SAMPLES.values()] == list(SAMPLES)


@pytest.mark.parametrize(
    ("text", "period", "shift"),
    [
        ("x = 2, y = 2, rule = /2/3\n2A$2B!", 1, (0, -1)),
        ("x = 3, y = 3, rule = B3/S23:K20*,20\nbo$2bo$3o!", 160, (0, 0)),
        ("x = 2, y = 2, rule = /2/3:T9,11\n2A$2B!", 11, (0, 0)),
        ("x = 2, y = 2, rule = R2,C0,M1,S4..4,B9..9,NM\n2o$2o!", 1, (0, 0)),
        ("x = 1, y = 1, rule = B0/S\no!", 2, (0, 0)),
    ],
)
def test_a_periodic_pattern_can_jump_any_number_of_generations(text, period, shift):
    board, times = advance(board_of(text), 2), 10**15
    assert advance(board, period * times).states == board.states.moved(*(n * times for n in shift))


def test_larger_than_life_runs_far_from_the_origin():
    board = Board(soup(Box(0, 0, 40, 40), 50, "far"), parse_rule("R5,C0,M1,S34..58,B34..45,NM"))
    far = replace(board, cells=board.cells.moved(2**70, 3))
    assert advance(far, 5).cells == advance(board, 5).cells.moved(2**70, 3) != far.cells


def test_larger_than_life_with_b0_fills_an_empty_board():
    board = board_of("x = 0, y = 0, rule = R2,C0,M0,S1..1,B0..0,NM:P200,150\n!")
    assert advance(board).population == 200 * 150


def test_an_engine_is_not_reused_with_other_marks_or_in_the_other_phase():
    marked = advance(board_of("x = 3, y = 1, rule = LifeHistory\n3A!"))
    walled = replace(marked, marks=from_grid(np.full((1, 1), 3, np.uint8), 3, 0))
    flashing = replace(advance(board_of("x = 3, y = 1, rule = B013/S2\n3o!"), 2), generation=3)
    for board in walled, flashing:
        assert advance(board).states == numpy_step.step(board, 1)


def test_a_grid_that_outgrows_its_memory_stops_with_correct_cells(monkeypatch):
    board = board_of("x = 1, y = 1, rule = R3,C0,M0,S1..1,B1..2,NM\no!")
    with monkeypatch.context() as patch:
        patch.setattr(engine_cache, "ENGINE_BYTES", 1 << 20)
        with pytest.raises(Outgrown) as stop:
            advance(board, 10**6)
    reached = stop.value.board
    assert reached.generation > 20
    assert reached.cells == numpy_step.step(board, reached.generation)


def test_a_slow_generation_runs_in_slices_and_shows_the_old_cells_meanwhile():
    board = Board(soup(Box(0, 0, 900, 900), 1, "wide"), parse_rule("R120,C2,S0-300,B100-440,NC"))
    engine, slices = engines.start(board), 0
    while not engine.run(1):
        assert engine.cells() == board.cells
        slices += 1
    assert slices
    assert engine.cells() == numpy_step.step(board, 1) != board.cells


@pytest.mark.parametrize("blocks_in_a_slice", [1, 9, 12, 16])
def test_a_slice_may_end_after_any_row_of_blocks(monkeypatch, blocks_in_a_slice):
    monkeypatch.setattr(rule_kernels, "step_cost", lambda *_: SLICE // blocks_in_a_slice)
    board = board_of("x = 3, y = 3, rule = B3/S23:K100*,100\nbo$2bo$3o!")
    for first in 1, 2:
        engine = GridEngine(board.states, board.rule, board.edges)
        assert run(engine, first, *[2] * 100) == numpy_step.step(board, first + 200)
