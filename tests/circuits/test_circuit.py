"""Compiled formulas, run by `advance` and by Golly, against Python's own logic."""

import random
from dataclasses import replace
from itertools import product

import pytest

from tests.reference import golly, needs_golly
from tests.sweeps import sample
from webapp.circuits import build
from webapp.circuits.formula import MAX_OCCURRENCES, MAX_OPERATORS, Constant, Variable, nodes, parse
from webapp.circuits.pieces import PERIOD
from webapp.formats import Pattern, read_pattern, rle
from webapp.life import Board, advance
from webapp.life.box import Box
from webapp.life.cells import EMPTY

LATER = 100 * PERIOD
GATES = ["a", "not a", "a and b", "a or b", "a xor b"]
MORE_GATES = [f"a {operator} b" for operator in ("nand", "nor", "xnor", "->", "<->")]
TABLES = {"not": "10", "and": "0001", "or": "0111", "xor": "0110", "implies": "1101"}
TABLES |= {"nand": "1110", "nor": "1000", "xnor": "1001", "iff": "1001"}


def random_text(rng, occurrences, names="abcdef"):
    if occurrences == 1:
        text = rng.choice(names)
    else:
        left = rng.choice([1, occurrences - 1, rng.randrange(1, occurrences)])
        operands = (random_text(rng, count, names) for count in (left, occurrences - left))
        text = "(" + f" {rng.choice(list(TABLES)[1:])} ".join(operands) + ")"
    return "not " * rng.choice([0, 0, 0, 0, 1, 1, 2]) + text


def chain(operators, template, occurrences=MAX_OCCURRENCES):
    text = "a"
    for n in range(1, occurrences):
        text = template.format(rest=text, op=operators[n % len(operators)], name="abc"[n % 3])
    return text


def balanced(operator, depth, names="abc"):
    if not depth:
        return names[0]
    left, right = (balanced(operator, depth - 1, order) for order in (names, names[1:] + names[0]))
    return f"({left} {operator} {right})"


def truth(node, values):
    if isinstance(node, Variable):
        return bool(values[node.name])
    if isinstance(node, Constant):
        return node.value
    row = "".join(f"{truth(operand, values):d}" for operand in node.operands)
    return TABLES[node.operator][int(row, 2)] == "1"


def settings(circuit):
    for row in product((False, True), repeat=len(circuit.variables)):
        yield dict(zip(circuit.variables, row, strict=True))


def check_period(circuit, board, lit):
    """The lamps are right at every generation, and the board repeats, so they always will be."""
    later = board
    for _ in range(PERIOD):
        assert circuit.reads(later) == lit
        assert circuit.bounds.covers(later.cells.bounds)
        later = advance(later)
    assert later.cells == board.cells


def check_rows(text):
    formula = parse(text)
    circuit = build([formula])
    for values in settings(circuit):
        board = advance(circuit.board(values), circuit.settled)
        check_period(circuit, board, (truth(formula, values),))
    assert circuit.table() == {tuple(v.values()): (truth(formula, v),) for v in settings(circuit)}
    return circuit


RANDOM = [
    random_text(random.Random(seed), occurrences, "abcdef"[:names])
    for seed, (occurrences, names) in enumerate(
        [(2, 2), (3, 3), (4, 3), (5, 4), (6, 3), (8, 4), (12, 6), (16, 3), (24, 4), (32, 2)]
    )
]
WORST = {
    "nots": "not " * MAX_OPERATORS + "a",
    "negated": chain("|&^", "!({rest} {op} !{name})", MAX_OPERATORS // 3),
    **{f"left {ops}": chain(ops, "({rest} {op} {name})") for ops in ["&", "|", "^", "^&^|"]},
    **{f"right {ops}": chain(ops, "({name} {op} {rest})") for ops in ["&|", "^", "^&^|"]},
    **{f"balanced {op}": balanced(op, 5) for op in "&|^↑↓→↔"},
    **{f"chain {op}": chain(op, "{rest} {op} {name}") for op in "↑↓→↔"},
}


@pytest.mark.parametrize("text", GATES + MORE_GATES + sample(RANDOM, 3))
def test_every_row_is_right_at_every_generation(text):
    check_rows(text)


@pytest.mark.parametrize("seed", sample(range(60), 12))
def test_constants_and_every_gate_fit_together(seed):
    rng = random.Random(seed)
    check_rows(random_text(rng, rng.randint(1, 7), rng.choice(["01", "ab01"])))


@pytest.mark.parametrize("shape", sample(WORST, 3))
def test_the_largest_formulas_give_correct_circuits_of_a_sensible_size(shape):
    circuit = check_rows(WORST[shape])
    assert circuit.bounds.span < 2500
    assert circuit.board({}).population < 8000


@needs_golly
@pytest.mark.parametrize("text", sample(GATES + RANDOM, 3))
def test_golly_finds_every_row_right_and_still_right_later(text):
    formula = parse(text)
    circuit = build([formula])
    rows = list(settings(circuit))
    pitch = circuit.bounds.width + 10
    cells = EMPTY  # all the rows side by side, as Golly is slow to start
    for n, values in enumerate(rows):
        cells |= circuit.board(values).cells.moved(n * pitch, 0)
    data = rle.write(Pattern(Board(cells)))
    for generation in (circuit.settled, circuit.settled + LATER + 17):
        board = read_pattern(golly(data, generation)).board
        assert board.cells == advance(Board(cells), generation).cells
        for n, values in enumerate(rows):
            one = Board(board.cells.moved(-n * pitch, 0) & circuit.bounds)
            assert circuit.reads(one) == (truth(formula, values),)


@pytest.mark.parametrize("text", ["a", "a xor b", "(a or b) and not (a xor b xor a)"])
def test_a_switch_may_be_flipped_at_any_generation(text):
    formula = parse(text)
    circuit = build([formula])
    for values, wait in product(settings(circuit), range(PERIOD)):
        board = advance(circuit.board(values), wait + PERIOD * (wait % 4) ** 2)
        flipped = values | {"a": not values["a"]}
        after = circuit.switched(board, "a", flipped["a"])
        assert 0 <= after.generation - board.generation < PERIOD
        after = advance(after, circuit.settled)
        assert circuit.reads(after) == (truth(formula, flipped),)
        assert after.cells == advance(circuit.board(flipped), after.generation).cells


@pytest.mark.parametrize("text", RANDOM[3:])
def test_flips_in_quick_succession_leave_no_debris(text):
    rng, circuit = random.Random(text), build([parse(text)])
    board, values = circuit.board({}), {}
    for _ in range(30):
        name = rng.choice(circuit.variables)
        values[name] = rng.random() < 0.5  # as often as not, what it already was
        board = circuit.switched(advance(board, rng.randrange(70)), name, values[name])
    board = advance(board, circuit.settled)
    assert board.cells == advance(circuit.board(values), board.generation).cells


def test_a_switch_is_an_eater_for_each_occurrence():
    circuit = build([parse("a and b xor not a")])
    on, off = circuit.board({"a": True}).cells, circuit.board({"a": False}).cells
    assert not on - off
    assert (off - on).population == 2 * 7


def test_several_formulas_share_their_switches():
    circuit = build(map(parse, ["b and d", "(a xor c) xor (b and d)", "not b"]))
    assert circuit.variables == ("a", "b", "c", "d")
    assert list(circuit.table().items()) == [
        ((a, b, c, d), (b and d, a ^ c ^ (b and d), not b))
        for a, b, c, d in product((False, True), repeat=4)
    ]


def test_the_table_is_read_from_the_cells():
    circuit = build([parse("not a")])
    unarmed = replace(circuit, pieces=tuple(p for p in circuit.pieces if p.kind != "gun"))
    assert circuit.table() == {(False,): (True,), (True,): (False,)}
    assert unarmed.table() == {(False,): (False,), (True,): (False,)}


def test_each_part_has_gliders_in_its_stream_when_it_is_true():
    formula = parse("not (a or b) xor (c and not a)")
    circuit = build([formula])
    assert [part.node for part in circuit.parts] == list(nodes(formula))
    for values in settings(circuit):
        cells = advance(circuit.board(values), circuit.settled).cells
        for part in circuit.parts:
            ((x, y), (end_x, end_y)), *_ = part.stream
            heading = (end_x - x) // (end_y - y)
            clear_of_ends = [(x + heading * n, y + n) for n in range(5, end_y - y - 1)]
            seen = any(cells & Box(*point, 1, 1).grown(1) for point in clear_of_ends)
            assert seen == truth(part.node, values)
            assert not cells & Box(*part.label, 1, 1).grown(2)


@pytest.mark.parametrize("text", GATES)
def test_one_gate_is_small(text):
    assert build([parse(text)]).bounds.span <= 110
