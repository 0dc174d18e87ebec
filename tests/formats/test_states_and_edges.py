"""Test reading and writing many states and every kind of edges, against Golly."""

import numpy as np
import pytest

from tests.boards import board_of
from tests.reference import golly, needs_golly
from webapp.exports import EXPORTS
from webapp.formats import Pattern, read_pattern
from webapp.formats import golly as notation
from webapp.formats.reading import CHUNK
from webapp.life import Board, Refusal, advance
from webapp.life.box import Box
from webapp.life.cells import from_grid
from webapp.life.edges import Edges
from webapp.life.rules import parse_rule

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
BOUNDS = {
    "P30,0": "P30,0",
    "t0,20": "T0,20",
    "T30+35,20": "T30+5,20",
    "T30,20-22": "T30,20-2",
    "T30+30,20": "T30,20",
    "T30+5": "T30+5,30",
    "K30": "K30,30*",
    "K30*,21": "K30*,21",
    "K30*-2,20": "K30*+1,20",
    "K31*+1,20": "K31*,20",
    "K31,20*+3": "K31,20*+1",
    "C31,20": "C31,20",
    "S31": "S31",
}


def write(format, board):
    return EXPORTS[format].write(Pattern(board))


def scattered(rule, edges=None, size=(19, 17), at=(0, 0)):
    random, rule = np.random.default_rng(1), parse_rule(rule)
    grid = random.integers(1, rule.states, size, np.uint8) * (random.random(size) < 0.5)
    return Board.of(from_grid(grid, *at), rule, edges, generation=4)


def states_of(board):
    return board.states.grid(board.states.bounds).tolist()


def test_states_are_spelled_with_letters_and_prefixes():
    text = "x = 8, y = 2, rule = /2/256\nA.2X2pAyO$7.qB!\n"
    board = board_of(text)
    assert states_of(board) == [[1, 0, 24, 24, 25, 25, 255, 0], [0] * 7 + [50]]
    assert write("rle", board).decode().endswith(text)
    assert board_of(text.replace("\n", " ")) == board


@pytest.mark.parametrize("format", ["rle", "mc"])
@pytest.mark.parametrize("rule", ["/2/3", "345/2/256", "LifeHistory", "R2,C5,S3-4,B3"])
@pytest.mark.parametrize("at", [(-7, 60), (10**30, -5)])
def test_multi_state_exports_reopen_with_the_same_states(format, rule, at):
    board = scattered(rule, at=at)
    assert read_pattern(write(format, board)).board == board


def test_states_in_a_file_of_many_chunks():
    board = scattered("/2/200", size=(700, 700))
    data = write("rle", board)
    assert len(data) > 2 * CHUNK
    assert read_pattern(data).board == board


@needs_golly
@pytest.mark.parametrize("format", ["rle", "mc"])
@pytest.mark.parametrize("size", [(1, 3), (3, 3), (70, 150)])
def test_golly_reads_and_writes_the_same_states(format, size):
    board = scattered("345/2/200", size=size, at=(-1, 0))
    assert read_pattern(golly(write(format, board), 4, "Generations")).board == board


@pytest.mark.parametrize(("typed", "written"), BOUNDS.items())
def test_bounds_are_written_in_one_way(typed, written):
    assert notation.bounds(notation.edges(typed)) == written


@needs_golly
@pytest.mark.parametrize("bounds", BOUNDS)
@pytest.mark.parametrize("header", ["x = 17, y = 19", "x = 0, y = 0", "x = 25, y = 19"])
def test_golly_agrees_on_positions_and_edges(bounds, header):
    runs = write("rle", scattered("B3/S23")).decode().split("\n", 2)[2]
    data = f"{header}, rule = B3/S23:{bounds}\n{runs}".encode()
    board, theirs = read_pattern(data).board, read_pattern(golly(data, 40)).board
    assert advance(board, 40) == theirs
    assert read_pattern(golly(write("rle", board), 40)).board == theirs


@pytest.mark.parametrize(
    "bounds",
    ["T30+1,20+1", "T0,20+2", "K0,20", "K30*,20+1", "C30+1,20", "S30,20", "P30+1,2", "T3*,3", "Q5"],
)
def test_impossible_bounds_are_refused(bounds):
    with pytest.raises(Refusal):
        board_of(f"x = 1, y = 1, rule = B3/S23:{bounds}\no!")


def test_a_board_is_enlarged_to_twice_the_range():
    pattern = read_pattern(f"x = 1, y = 1, rule = {BOSCO}:T30,4\no!".encode())
    assert pattern.board.edges == Edges(30, 10, wrap=True)
    assert "enlarged" in str(pattern.notes[0])
    with pytest.raises(Refusal, match="torus"):
        board_of(f"x = 1, y = 1, rule = {BOSCO}:S30\no!")


def test_history_and_super_keep_their_marks():
    history = read_pattern(b"x = 6, y = 1, rule = LifeHistory\nABCDEF!")
    assert (states_of(history.board), history.notes) == ([[1, 2, 3, 4, 5, 6]], ())
    more = read_pattern(b"x = 6, y = 1, rule = LifeSuper\nABCDpAF!")
    assert (states_of(more.board), more.notes) == ([[1, 2, 3, 4, 25, 6]], ())


@needs_golly
@pytest.mark.parametrize(
    ("heading", "algorithm"),
    [
        ("#GAME Generations\n#RULE 345/2/40\n#BOARD 20x15\n#WRAP 1", "Generations"),
        ("#GAME Rules table\n#GOLLY 12/34/40\n#RULE 1,0,\n#RULE 0\n#BOARD 9x8", "Generations"),
        ("#GAME Generations\n#RULE /2/3", "Generations"),
    ],
)
def test_mcell_is_read_as_golly_reads_it(heading, algorithm):
    data = f"#MCell 4.20\n{heading}\n#L .AB2aC$\n#L 3A.B$B\n".encode()
    assert read_pattern(data).board == read_pattern(golly(data, 0, algorithm)).board


def test_mcell_with_a_range():
    board = board_of(f"#MCell 4.20\n#GAME Larger than Life\n#RULE {BOSCO}\n#BOARD 20x20\n#L 2AC")
    assert (board.rule, board.edges) == (parse_rule(BOSCO), Edges(20, 20))
    assert (board.cells.bounds, states_of(board)) == (Box(9, 10, 3, 1), [[1, 1, 1]])
