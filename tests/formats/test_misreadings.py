"""Files that could be misread in silence: cells taken for words, or one rule taken for another."""

import json
from pathlib import Path

import pytest

from tests.boards import board_of, states_of
from tests.reference import GLIDER, golly, needs_golly
from webapp.formats import read_pattern
from webapp.formats.archives import File
from webapp.formats.gallery import Gallery
from webapp.life import Refusal, advance
from webapp.life.rules import parse_rule

REPORTED = Path(__file__).with_name("reported-files")
EXPECTED = json.loads((REPORTED / "expected.json").read_text("utf-8"))  # by bgolly
HEADER = "x = 3, y = 3, rule = B3/S23"
PICTURE, PAIRS = ".O.\n..O\nOOO", "1 0\n2 1\n0 2\n1 2\n2 2"
ADDRESS = "https://catagolue.hatsya.com/object/xq4_153"
BODIES = [
    GLIDER,
    f"x = 3, y = 3\n{GLIDER}",
    PICTURE,
    "0,1,0\n0,0,1\n1,1,1",
    "010\n001\n111",
    "[[0,1,0],[0,0,1],[1,1,1]]",
    f"#Life 1.06\n{PAIRS}",
    "#Life 1.05\n#P 0 0\n.*\n..*\n***",
    "#MCell 4.20\n#L .A$..A$3A",
    "[M2]\n.*$..*$***$",
    "xq4_456",
]


def notes(pattern):
    return " ".join(map(str, pattern.notes))


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=list(EXPECTED))
def test_files_that_were_once_misread_are_read_as_expected(name, expected):
    board = read_pattern((REPORTED / name).read_bytes()).board
    assert advance(board, expected["generations"]).population == expected["population"]
    assert board.rule.notation == expected.get("rule", board.rule.notation)


@pytest.mark.parametrize(
    "text",
    [
        f"#Life 1.05\n{PAIRS}",
        f"#Life 1.05\n#P 7 7\n{PAIRS}",
        "#Life 1.05\n#P 0 0\n.#.\n..#\n###",
        "#Life 1.05 1 0 2 1 0 2 1 2 2 2",
        "#Life 1.06\n#P 0 0\n.*\n..*\n***",
        f"#Life 1.06\n{PICTURE}",
        f"#Life 1.06\n{GLIDER}",
        f"#Life 1.06\n{HEADER}\n{GLIDER}",
        "#MCell 4.20\n#L.A$..A$3A",
        "#MCell 4.20\n#L .A$..\nA$3A",
        "1k1h@!\n.O\n2.O\n3O",
        "! A glider\n@!\n.O\n..O\nOOO",
        "! A glider\n.*\n2.*\n3*\n\nSent from my phone",
        f"{HEADER}\nbx$2by$3z!",
    ],
)
def test_cells_under_an_unexpected_heading_are_read(text):
    assert board_of(text).cells.at(0, 0) == board_of(GLIDER).cells


@needs_golly
def test_pairs_among_blocks_lie_where_golly_puts_them():
    text = "#Life 1.05\n#P 10 10\n1 1\n2 1\n#P -5 0\n**\n0 3\n"
    assert board_of(text).cells == read_pattern(golly(text.encode(), 0)).board.cells


@pytest.mark.parametrize("body", [f"{HEADER}\n{GLIDER}", "#MCell 4.20\n#L 3A\n", "[M2]\n***$"])
@pytest.mark.parametrize(
    "stray",
    ["OO", "O.O", "#.#", "3o", "3o!", "2o$2o", "A$2.B", "-4 7", "(4, 7)", "[[0,1]]", "xs4_33"],
)
def test_stray_cells_are_reported_and_never_a_comment(body, stray):
    for text in (f"{stray}\n{body}", f"{body}\n{stray}"):
        try:
            pattern = read_pattern(text.encode())
        except Refusal as refusal:
            said = str(refusal)
        else:
            said = notes(pattern)
            assert not pattern.comments
        assert stray in said or "several" in said


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("Try this: 10o!", "10o!"),
        ("3o! is a blinker", "3o!"),
        ("Or 2o$2o! perhaps", "2o$2o!"),
        ("5o !", "5o !"),
        ("3о!", "3о!"),  # with a Cyrillic letter
    ],
)
def test_rle_among_words_is_kept_as_a_comment_with_a_note(line, cells):
    for text in (f"{line}\n{HEADER}\n{GLIDER}", f"{HEADER}\n{GLIDER}\n{line}"):
        pattern = read_pattern(text)
        assert pattern.comments == (line,)
        assert f"“{cells}” looks like cells" in notes(pattern)


@pytest.mark.parametrize("line", ["Thanks, bob!", "It lasts to 1103!", "#C Made from 3o!"])
def test_ordinary_words_under_an_rle_get_no_note(line):
    assert not read_pattern(f"{HEADER}\n{GLIDER}\n{line}").notes


@pytest.mark.parametrize("heading", ["[M2]", "#MCell 4.20", "#Life 1.05\n#P 0 0"])
def test_cells_that_cannot_be_read_never_open_as_an_empty_board(heading):
    with pytest.raises(Refusal, match="looks like cells"):
        board_of(f"{heading}\n[[0,1,1],[1,1,0]]")


@pytest.mark.parametrize("text", ["#Life 1.06\n1 1\n***", "#MCell 4\n#L A\n\n2A", "o!\n4 4\n5 5"])
def test_lines_below_the_cells_are_not_taken_for_a_size_or_a_frame(text):
    pattern = read_pattern(text)
    assert (pattern.comments, "looks like cells" in notes(pattern)) == ((), True)


def test_a_life_105_block_of_hashes_is_cells_and_not_comments():
    assert board_of("#Life 1.05\n#P 0 0\n##\n##").population == 4


def test_a_dblife_move_between_rows_is_refused():
    with pytest.raises(Refusal, match="5k3h@!"):
        board_of("! Two parts\n2.O\n5k3h@!\n3O")


def test_a_wireworld_picture():
    assert states_of(board_of("Rule: WireWorld\n#.#")) == {(0, 0): 3, (2, 0): 3}
    board = board_of("Rule: WireWorld\n.@#\n#..")
    assert (board.rule.notation, states_of(board)) == (
        "WireWorld",
        {(1, 0): 1, (2, 0): 3, (0, 1): 3},
    )
    assert states_of(board_of("~\n@\n#")) == {(0, 0): 2, (0, 1): 1, (0, 2): 3}


@pytest.mark.parametrize(
    ("body", "is_short"),
    [
        ("bo$2bo!", True),
        ("!", True),
        ("bo$2bo2$!", True),
        ("bo$2bo2$3b$!", False),
        ("o4$o!", False),
    ],
)
def test_fewer_rows_than_the_header_says(body, is_short):
    assert ("fewer rows" in notes(read_pattern(f"x = 3, y = 5\n{body}".encode()))) == is_short


@pytest.mark.parametrize("code", ["xq4_zz", "xp2_0", "xs0_w", "xq1_3_3/g3b2s"])
def test_an_apgcode_whose_cells_cannot_be_read(code):
    with pytest.raises(Refusal, match="apgcode"):
        board_of(code)


@pytest.mark.parametrize(
    ("rest", "rule"),
    [
        ("/b36s23", "B36/S23"),
        ("/b36s23/C1", "B36/S23"),
        ("/b36s23?x=1#top", "B36/S23"),
        ("/b36s23).", "B36/S23"),
        ("/B36/S23/", "B36/S23"),
        ("/B36%2FS23", "B36/S23"),
        ("&rule=b36s23", "B36/S23"),
        (" in B36/S23", "B36/S23"),
        (" b36s23", "B36/S23"),
        ("/highlife", "B36/S23"),
        ("/b2-as12", "B2-a/S12"),
        ("/b2s34h/C6", "B2/S34H"),
        ("/b2s", "B2/S"),
        ("/g4b2s345", "345/2/4"),
        ("/g4b2ikn3ais345", "345/2ikn3ai/4"),
        ("/r7b65t95s65t114", "R7,C0,M1,S65..114,B65..95,NM"),
        ("/g3r2b7t8s6t10", "R2,C3,M1,S6..10,B7..8,NM"),
        ("/", "B3/S23"),
    ],
)
def test_the_rule_in_a_catagolue_address(rest, rule):
    assert board_of(ADDRESS + rest).rule.notation == rule


@pytest.mark.parametrize(
    "rule",
    ["b2o3m56s2-p4oh", "r2b1e7108s3e7c80", "b347s3456f038k234567l0346", "xmytable", "b3s23--"],
)
def test_a_catagolue_rule_that_is_not_supported_is_refused(rule):
    with pytest.raises(Refusal, match=rule):
        board_of(f"{ADDRESS}/{rule}")


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize(
    "line",
    [
        "#R 34678/3678",
        "#R34678/3678",
        "#Rule Day & Night",
        "! Rule: B3678/S34678",
        "Rule: Day & Night",
        "// rule = B3678/S34678",
        "Rules: B3678/S34678",
        "rule,B3678/S34678",
        "B3678/S34678",
    ],
)
def test_every_reader_takes_a_rule_from_a_line_above(line, body):
    board = board_of(f"{line}\n{body}")
    assert (board.rule.notation, board.population) == ("B3678/S34678", 5)


@pytest.mark.parametrize(
    "text",
    [
        f"x = 3, y = 3, rule: B36/S23\n{GLIDER}",
        f"x = 3, y = 3, B36/S23\n{GLIDER}",
        f"{GLIDER}\nRule: HighLife",
        '{"rule": "B36/S23", "board": [[0,1,0],[0,0,1],[1,1,1]]}',
        "#MCell 4.20\n#Rule 23/36\n#L 3A",
        "#Life 1.05\n#D Rule: B36/S23\n***",
        "[M2]\n#R B36/S23\n#C Rule: Seeds\n***$",
        "https://catagolue.hatsya.com/census/b36s23/C1/xp2_7",
        f"#R B36/S23 rake\n{GLIDER}",
    ],
)
def test_a_rule_in_an_unusual_place(text):
    assert board_of(text).rule.notation == "B36/S23"


def test_each_pattern_of_a_thread_has_the_rule_above_it():
    gallery = Gallery.of([File("", f"Rule: Maze\n{GLIDER}\n\nRule: Seeds\n{GLIDER}".encode())])
    assert [str(gallery.pattern(n).board.rule) for n in (0, 1)] == ["B3/S12345", "B2/S"]


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize(
    "line", ["#R Life--", "Rule: Pedestrian Lyfe", "#R B3 / S29", "#R B3/S23+", "#R B3/S2 or B2/S3"]
)
def test_no_reader_runs_an_unknown_rule_as_life(line, body):
    with pytest.raises(Refusal, match="rule"):
        board_of(f"{line}\n{body}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"x = 3, y = 3, rul = B36/S23\n{GLIDER}", "line 1"),
        ("#MCell 4.20\n#GAME Generations\n#L 3A", "#RULE"),
    ],
)
def test_a_missing_or_misspelt_rule_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        board_of(text)


@pytest.mark.parametrize(
    "text",
    [
        *["Life--", "-Life", "Life'", "High--Life", "Life&", "Life and", "Candoral", "Seeds-"],
        *["Life-History", "Conway+", "B3/S23-", "B3/S2-4", "B3/S23 rake", "B3/S23 2018"],
        "R2,C2,S2,B3" + ",3" * 5000 + ",4",
    ],
    ids=lambda text: text[:20],
)
def test_what_is_nearly_a_rule_is_refused(text):
    with pytest.raises(Refusal):
        parse_rule(text)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("day and night", "B3678/S34678"),
        ("Day&Night", "B3678/S34678"),
        ("3-4 Life", "B34/S34"),
        ("Conway's Life", "B3/S23"),
        ("Pedestrian Life", "B38/S23"),
        ("Conway--", "B3/S2-ei3"),
        ("DryLifeHistory", "B37/S23History"),
        ("B 3 / S 2 3", "B3/S23"),
        ("B2 S34 H", "B2/S34H"),
        ("R5, C2, S33-57, B34-45", "R5,C2,S33-57,B34-45"),
    ],
)
def test_rule_names_are_read_whatever_their_spacing(text, rule):
    assert parse_rule(text).notation == rule


@pytest.mark.parametrize("comment", ["[[ ZOOM 16 ]]", "Post it in [code] and [/code]"])
def test_the_tag_that_closes_a_post_is_not_part_of_its_last_comment(comment):
    closing = "\n[/code]" if "[code]" in comment else "[/code]"
    assert read_pattern(f"[code]{HEADER}\n{GLIDER}\n#C {comment}{closing}").comments == (comment,)
    assert read_pattern(f"#C {comment}[/code]\n{GLIDER}").comments == (f"{comment}[/code]",)
