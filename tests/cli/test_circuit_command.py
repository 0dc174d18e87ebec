import json
import shutil
from itertools import product

import pytest
from click.testing import CliRunner

from tests.circuits.textbook import TEXTBOOK
from tests.reference import golly, needs
from webapp.cli import main
from webapp.formats import read_pattern
from webapp.life import advance
from webapp.life.box import Box


def circuit(*arguments):
    return CliRunner().invoke(main, ["circuit", *arguments])


def by_advance(rle, generation):
    return advance(read_pattern(rle).board, generation).cells


def by_golly(rle, generation):
    return read_pattern(golly(rle, generation)).board.cells


@pytest.mark.parametrize(
    "run", [by_advance, pytest.param(by_golly, marks=needs(shutil.which("bgolly"), "bgolly"))]
)
def test_the_probe_holds_a_cell_exactly_when_the_formula_is_true(run):
    for a, b, c in product((0, 1), repeat=3):
        found = json.loads(circuit("(a or b) and not c", f"--set={a=},{b=},{c=}", "--json").stdout)
        assert list(found) == ["rle", "generation", "probe"]
        x, y, width, height = found["probe"]
        for later in (0, 3007):
            cells = run(found["rle"].encode(), found["generation"] + later)
            is_lit = any(0 <= i - x < width and 0 <= j - y < height for i, j in cells)
            assert is_lit == ((a or b) and not c)


@pytest.mark.parametrize(("formula", "inputs", "outputs"), TEXTBOOK)
def test_a_textbook_formula_gives_its_truth_table(formula, inputs, outputs):
    for row, output in zip(product("01", repeat=len(inputs)), outputs, strict=True):
        settings = ",".join(map("=".join, zip(inputs, row, strict=True)))
        found = json.loads(circuit(formula, f"--set={settings}", "--json").stdout)
        cells = by_advance(found["rle"].encode(), found["generation"])
        assert bool(cells & Box(*found["probe"])) == (output == "1")


def test_letters_written_together_get_a_note():
    assert circuit("AB").stderr.startswith("Note: “AB” is read as A ∧ B.")


def test_plain_output_is_the_same_rle_and_unset_variables_are_0():
    plain = circuit("Дождь и\nне b", "--set", " дождь = 1,").stdout
    full = circuit("Дождь и не b", "--set", "Дождь=1", "--set", "b=0", "--json").stdout
    assert plain == json.loads(full)["rle"]
    assert plain.startswith("#CXRLE Pos=")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("z=1", "no variable “z”, only a, b"),
        ("a=2", "“a=2” is not"),
        ("a", "“a” is not"),
        ("=1", "“=1” is not"),
        ("a=1,a=0", "both 0 and 1"),
    ],
)
def test_a_bad_setting_is_refused(setting, cause):
    result = circuit("a or b", "--set", setting)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)


def test_a_mistake_is_underlined_in_a_terminals_columns():
    result = circuit("ａ\nand or b")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines() == [
        "Error: character 7: A variable is missing before “or”.",
        "  ａ and or b",
        "         ^^",
    ]


def test_a_huge_formula_is_not_echoed():
    result = circuit("(" * 100_000)
    assert (result.exit_code, "1,000" in result.stderr, len(result.stderr) < 300) == (1, True, True)
