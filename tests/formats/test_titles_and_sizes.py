"""Boards among sizes, titles and other boards, as courses hand them out."""

import json
from pathlib import Path

import pytest

from tests.boards import board_of
from tests.reference import GLIDER, golly, needs_golly
from webapp.formats import read_pattern
from webapp.life import Refusal
from webapp.life.edges import Edges
from webapp.messages import TooLarge

CLASSROOM = Path(__file__).with_name("classroom-files")
EXPECTED = json.loads((CLASSROOM / "expected.json").read_text("utf-8"))
HEADER = "x = 3, y = 3, rule = B3/S23"
GRIDS = [
    ".O.\n..O\nOOO",
    "_X_\n__X\nXXX",
    ".1.\n..1\n111",
    ".0.\n..0\n000",
    " #\n  #\n###",
    "010\n001\n111",
    "0 1 0\n0 0 1\n1 1 1",
    "0,1,0\n0,0,1\n1,1,1",
    ",1,\n,,1\n1,1,1",
    "False True False\nFalse False True\nTrue True True",
    "[[0,1,0],\n [0,0,1],\n [1,1,1]]",
]


def is_glider(board):
    return board.cells.at(0, 0) == board_of(GLIDER).cells


def notes(pattern):
    return " ".join(map(str, pattern.notes))


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=list(EXPECTED))
def test_classroom_files_are_read_as_expected(name, expected):
    data = (CLASSROOM / name).read_bytes()
    if "refused" in expected:
        with pytest.raises(Refusal, match="list of coordinates"):
            read_pattern(data)
        return
    pattern = read_pattern(data)
    board = pattern.board
    found = board.population, *board.cells.bounds[2:], str(board.rule)
    assert found == tuple(expected[key] for key in ("population", "width", "height", "rule"))
    assert "comment" not in expected or pattern.comments == (expected["comment"],)


@pytest.mark.parametrize("cells", [*GRIDS, GLIDER, f"{HEADER}\n{GLIDER}"])
@pytest.mark.parametrize(
    "heading",
    [
        "3",
        "3 3",
        "3\n3\n10",
        "3,3",
        "# rows, columns\n3 3",
        "Class 7, 1",
        "! Class 7, 1",
        "Put it at x = 10, y = 20",
        "Glider\n***********",
        "-----------\nGlider\n-----------",
        "See [1]",
        "#R some words",
        "# Rule: see the wiki",
    ],
)
def test_a_title_is_not_read_as_cells(heading, cells):
    assert is_glider(board_of(f"{heading}\n{cells}"))


@pytest.mark.parametrize("side", [10, 11, 100])
@pytest.mark.parametrize(("dead", "alive"), ["01", ".1", "-X"])
def test_a_size_that_looks_like_a_row_is_not_read_as_cells(side, dead, alive):
    rows = [alive * 2 + dead * (side - 2)] * 2 + [dead * side] * (side - 2)
    board = board_of("\n".join([str(side), str(side), *rows]))
    assert set(board.cells) == {(0, 0), (1, 0), (0, 1), (1, 1)}


def test_a_row_that_looks_like_a_size_is_read_as_cells():
    assert board_of("10\n" * 11).edges == Edges(2, 11)


@pytest.mark.parametrize("cells", GRIDS)
@pytest.mark.parametrize("caption", ["Generation %d:", "\n=== %d ===", "# step %d"])
def test_of_several_boards_the_first_is_opened(caption, cells):
    pattern = read_pattern(f"{caption % 0}\n{cells}\n{caption % 1}\n{cells}".encode())
    assert is_glider(pattern.board)
    assert "several" in notes(pattern)
    assert len(pattern.comments) <= 1


@pytest.mark.parametrize("symbols", ["01", ".O"])
def test_only_the_rule_tells_generations_from_an_empty_row(symbols):
    def read(text):
        return read_pattern(text.translate(str.maketrans("01", symbols)).encode())

    series = read("Blinker\n\n000\n111\n000\n\n010\n010\n010\n\n000\n111\n000\n")
    assert (series.board.population, "several" in notes(series)) == (3, True)
    assert read("000\n111\n000\n\n100\n100\n100\n").board.population == 6
    assert read("010\n101\n010\n\n010\n101\n010\n").board.population == 8


def test_rows_of_another_kind_are_reported_and_never_a_comment():
    pattern = read_pattern(b".X.\n0,1,0\n0,0,1\n1,1,1")
    assert is_glider(pattern.board)
    assert (pattern.comments, "“.X.” looks like cells" in notes(pattern)) == ((), True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0?0\n001\n111", "Row 1, column 2"),
        ("0 1 0\n0 0 1\n1 1 ?", "Row 3, column 3"),
        ("2.2O\nOOO", "line 1, column 1"),
        (".O.\n..O\nlost\nOOO\nO.O", "line 3"),
        ("4 5\n0 1 0\n0 0 1", "holds “4”"),
        ("30 30 3\n1 1\n10 11\n2 2", "coordinates"),
        ("-1 -1\n-1 1\n2 3", "coordinates"),
        (f"#R B2z/S12\n{GLIDER}", "no such arrangement"),
        ("#MCell 4.20\n#GAME Rules table\n#L A", "Rules table"),
        ("#MCell 4.20\n#L .A?", "line 2, column 6"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        board_of(text)


@pytest.mark.parametrize(
    "pairs",
    [
        "1 0\n2 1\n0 2\n1 2\n2 2",
        'x,y\n"1","0"\n"2","1"\n"0","2"\n"1","2"\n"2","2"',
        "cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
        "int cells[5][2] = {\n  {1, 0}, {2, 1},\n  {0, 2}, {1, 2}, {2, 2}\n};",
        json.dumps([[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]], indent=2),
    ],
)
def test_the_advice_on_coordinates_works(pairs):
    with pytest.raises(Refusal, match=r"put “#Life 1\.06” above"):
        board_of(pairs)
    assert is_glider(board_of(f"#Life 1.06\n{pairs}"))


@pytest.mark.parametrize(
    "heading",
    [
        "!Rule: HighLife (B36/S23)",
        "# Rule: mostly B36/S23, I think",
        "#R Smith\nx = 3, y = 3, rule = B36/S23",
        "x = 3, y = 3, h = 1, r = 23/36, v = 2",
    ],
)
def test_a_rule_is_found_among_other_words(heading):
    assert board_of(f"{heading}\n{GLIDER}").rule.notation == "B36/S23"


@needs_golly
@pytest.mark.parametrize(
    "text",
    [
        "! c\n2.2O\n3O\n",
        "! c\n12.O\n\n.10O\n",
        f"#R some words\n{HEADER}\n{GLIDER}\n",
        f"# Rule: see the wiki\n{HEADER}\n{GLIDER}\n",
        "!Rule: Life (B3/S23)\n.O.\n..O\nOOO\n",
        f"{HEADER}, h = 1\n{GLIDER}\n",
        "[M2]\n#FRAMES 2 0 2^0\n***$\n4 0 0 0 1\n#FRAME 0 2\n*$*$*$\n4 0 0 0 3\n#FRAME 1 4\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 20x10\n#WRAP 1\n#L .AA$A\n#L A$.A\n",
    ],
)
def test_files_open_as_in_golly(text):
    ours, theirs = board_of(text), read_pattern(golly(text.encode(), 0)).board
    assert ours.cells.at(0, 0) == theirs.cells.at(0, 0)
    assert (ours.rule, ours.edges) == (theirs.rule, theirs.edges)


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ("o1999999998bo!", "o1999999999bo!"),
        ("o1999999999$o!", "o2000000000$o!"),
        ("#Life 1.06\n1 0\n2000000000 0", "#Life 1.06\n0 0\n2000000000 0"),
        ("#P 0 0\n*\n#P 1999999998 0\n**", "#P 0 0\n*\n#P 1999999999 0\n**"),
        (f"#CXRLE Gen={10**1000}\no!", f"#CXRLE Gen={10**1000 + 1}\no!"),
    ],
    ids=["width", "height", "pairs", "blocks", "generation"],
)
def test_limits_are_exact(within, beyond):
    assert board_of(within).population
    with pytest.raises(TooLarge):
        board_of(beyond)


def test_numbered_captions_separate_boards_of_different_heights():
    assert board_of("Step 9\nOOO\nStep 10\nO\nO\nO").cells == board_of("3o!").cells


def test_a_long_line_of_digits_under_a_comment_is_refused():
    with pytest.raises(Refusal):
        board_of("!\n" + "1" * 10**6 + "x")
