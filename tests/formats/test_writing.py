import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from tests.boards import board_of, boards, bounded_boards, plane_boards, rectangle
from tests.reference import GLIDER, GOSPER_GUN, golly, needs_golly
from tests.sweeps import rounds
from webapp.exports import EXPORTS
from webapp.formats import Pattern, apgcode, read_pattern
from webapp.life import Board, Refusal, advance
from webapp.life.box import Box
from webapp.life.edges import Edges

NASTY = '=1+1 </title><script>"x"\nx = 1, y = 1\r\u2028o!'


def write(format, board, **about):
    return EXPORTS[format].write(Pattern(board, **about))


@pytest.mark.parametrize("format", ["rle", "mc"])
@given(board=boards)
@example(board=Board())
@example(board=Board(edges=Edges(5, 3)))
def test_full_formats_keep_everything(format, board):
    pattern = Pattern(replace(board, generation=10**30), "Имя", "Author", ("One", "[code] two"))
    assert read_pattern(EXPORTS[format].write(pattern)) == pattern


@pytest.mark.parametrize("format", ["cells", "life106", "matrix", "csv"])
@given(board=boards)
@example(board=Board())
def test_other_text_formats_keep_the_shape(format, board):
    assert read_pattern(write(format, board)).board.cells.at(0, 0) == board.cells.at(0, 0)


@pytest.mark.parametrize("format", ["matrix", "csv"])
@given(board=bounded_boards())
def test_a_matrix_is_the_whole_bounded_board(format, board):
    again = read_pattern(write(format, board)).board
    assert (again.cells, again.edges.box) == (board.cells, board.edges.box)


def test_coordinates_do_not_shift():
    text = "#Life 1.06\n-3 5\n-2 5\n-1 5\n"
    assert write("life106", board_of(text)).decode() == text


def test_rle_lines_are_short_and_end_with_whole_runs():
    body = write("rle", advance(board_of(GOSPER_GUN), 3000)).decode().splitlines()[2:]
    assert len(body) > 10
    assert all(len(line) <= 70 and not line[-1].isdigit() for line in body)


@needs_golly
@pytest.mark.parametrize("format", ["rle", "mc"])
@settings(max_examples=rounds(25))
@given(board=(plane_boards() | bounded_boards()).filter(lambda board: board.cells))
def test_golly_reads_the_same_cells_rule_and_position(format, board):
    board = replace(board, generation=7)
    assert read_pattern(golly(write(format, board, name="Name"), 7)).board == board


def test_golly_and_we_agree_on_where_a_macrocell_lies():
    # Written by Golly 3.3 from "#CXRLE Pos=-1,-1" and "o$bo!".
    data = b"[M2] (golly 3.3)\n#R B3/S23\n$$$$$$.......*$\n$$$$$$$*$\n4 1 2 0 0\n"
    assert set(read_pattern(data).board.cells) == {(-1, -1), (0, 0)}


@pytest.mark.parametrize("format", ["rle", "mc", "cells", "life106", "matrix", "csv"])
def test_a_name_cannot_become_cells(format):
    glider = board_of(GLIDER)
    data = write(format, glider, name=NASTY, author=NASTY, comments=(NASTY, "Rule: B2/S"))
    again = read_pattern(data).board
    assert (again.cells, again.rule) == (glider.cells, glider.rule)
    assert format != "csv" or b"=" not in data


def test_an_svg_export_shows_the_pattern():
    svg = ElementTree.fromstring(write("svg", board_of(GLIDER), name=NASTY))
    title, _, path = svg
    assert title.text.startswith("=1+1 </title><script>")
    assert path.get("d").split("h1v1h-1z") == ["M2 1", "M3 2", "M1 3", "M2 3", "M3 3", ""]


def cells_in(image, side):
    pixels = np.array(image.convert("L"))
    return pixels[side // 2 :: side, side // 2 :: side] < 128


def test_a_png_export_shows_the_pattern():
    glider = board_of(GLIDER)
    image = Image.open(io.BytesIO(write("png", glider)))
    assert (cells_in(image, 24) == glider.cells.bitmap(Box(-1, -1, 5, 5))).all()


@pytest.mark.parametrize(
    ("board", "frames"),
    [
        (board_of("3o!"), 2),
        (board_of("2bo4bo$2ob4ob2o$2bo4bo!"), 15),
        (board_of(GLIDER), 4),
        (replace(board_of(GLIDER), edges=Edges(8, 6, wrap=True)), 96),
        (board_of(GOSPER_GUN), 30),
    ],
)
def test_a_gif_is_one_period_and_loops(board, frames):
    gif = Image.open(io.BytesIO(write("gif", board)))
    assert (gif.n_frames, gif.info["loop"]) == (frames, 0)
    assert len({frame.convert("L").tobytes() for frame in ImageSequence.Iterator(gif)}) == frames


@pytest.mark.parametrize("format", sorted(EXPORTS.keys() - {"mc"}))
def test_a_format_that_cannot_hold_a_pattern_names_one_that_can(format):
    huge = Board(rectangle(Box(0, 0, 10**6, 10**6)))
    with pytest.raises(Refusal, match="Macrocell"):
        write(format, huge)
    assert read_pattern(write("mc", huge)).board == huge


@given(plane_boards())
@example(board_of("o200bo12$40bo!"))
def test_apgcodes_round_trip(board):
    points = set(board.cells.at(0, 0))
    assert set(apgcode.decode(apgcode.encode(points))) == points


WORDS = st.lists(
    st.sampled_from(
        [
            *("Class 7, 1", "1;0", "0|1", "\t", " ", "[[0,1]]", "xs4_33", "x = 1, y = 1", "3o$o!"),
            *("<br>", "<pre>", "%24%0A", "\\n", "\\$", "Rule: B2/S", "rule = X", "[M2]", "2.2O"),
            *("#Life 1.06", "#P 1 1", "#MCell", "XRLE Gen=5", "Ж", "é", "`", "> ", "\u200b"),
        ]
    ),
    max_size=4,
).map("".join)


@pytest.mark.parametrize("format", ["rle", "mc", "cells"])
@settings(max_examples=rounds(300))
@given(
    st.sampled_from([Board(), board_of("o!"), board_of("3o!"), board_of(GLIDER)]),
    WORDS,
    WORDS,
)
@example(board_of(GLIDER), "Class 7, 1", "  Rule: B2/S")
def test_an_export_reopens_whatever_is_written_on_it(format, board, name, comment):
    again = read_pattern(write(format, board, name=name, comments=(comment,))).board
    assert again == board


@needs_golly
@pytest.mark.parametrize("x", [2**31 - 4, 2**31 - 2, -(2**31) - 1, 2**32 - 1, 10**30])
def test_golly_reads_the_shape_at_any_distance_and_we_the_place(x):
    glider = board_of(GLIDER)
    board = replace(glider, cells=glider.cells.moved(x, 0), generation=7)
    data = write("rle", board)
    assert read_pattern(data).board == board
    assert read_pattern(golly(data, 7)).board.cells.at(0, 0) == glider.cells


@needs_golly
@pytest.mark.parametrize("format", ["rle", "mc", "cells"])
@pytest.mark.parametrize("comment", ["bob " * 6000, "ж" * 24_000], ids=["words", "one word"])
def test_golly_passes_over_a_long_comment(format, comment):
    glider = board_of(GLIDER)
    data = write(format, glider, comments=(comment,))
    assert read_pattern(golly(data, 0)).board.cells.at(0, 0) == glider.cells


def blocks_spanning(width, height):
    return board_of(f"2o$2o{height - 3}${width - 2}b2o${width - 2}b2o!")


@pytest.mark.parametrize(
    ("format", "width", "height"),
    [("png", 4096, 2048), ("gif", 2000, 1000), ("gif", 65_533, 4), ("csv", 4096, 2048)],
)
def test_a_format_holds_its_stated_size_and_no_more(format, width, height):
    assert write(format, blocks_spanning(width, height))
    with pytest.raises(Refusal, match="RLE"):
        write(format, blocks_spanning(width + 1, height))


def test_the_deepest_macrocell_reopens_after_it_has_grown():
    nodes = "".join(f"{level} {level - 3} 0 0 0\n" for level in range(4, 3401))
    later = advance(board_of(f"[M2]\n***$\n{nodes}"))
    assert read_pattern(write("mc", later)).board == later
    with pytest.raises(Refusal, match="levels"):
        board_of(f"[M2]\n***$\n{nodes}3401 3398 0 0 0")


@pytest.mark.parametrize(
    "text",
    [
        "8o!",
        "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!",
        f"#P {10**300} 0\nb2o$2o$bo!",
    ],
    ids=["settles", "replicates", "far away"],
)
def test_a_gif_of_what_does_not_repeat_shows_it_from_the_start(text):
    board = board_of(text)
    gif = Image.open(io.BytesIO(write("gif", board)))
    dark = [(np.array(frame.convert("L")) < 128).sum() for frame in ImageSequence.Iterator(gif)]
    a_cell = dark[0] // board.population
    near = board.with_cells(board.cells.at(0, 0))
    assert dark[:40] == [advance(near, n).population * a_cell for n in range(40)]


@pytest.mark.parametrize("format", ["matrix", "csv"])
def test_a_long_matrix_reopens_or_is_not_written(format):
    for runs in ("o8192bo!", "o8193$o!", "o49998bo$o!"):
        board = board_of(runs)
        assert read_pattern(EXPORTS[format].write(Pattern(board))).board == board
    with pytest.raises(Refusal, match="RLE"):
        EXPORTS[format].write(Pattern(board_of("o49999bo!")))
