"""Boards for tests, from text or from Hypothesis."""

from hypothesis import strategies as st

from webapp.formats import read_pattern
from webapp.life import Board
from webapp.life.box import Box
from webapp.life.cells import Cells, from_points, quadtree
from webapp.life.edges import Edges
from webapp.life.rules import CONWAY
from webapp.life.rules.two_state import TwoState
from webapp.life.soup import soup


def board_of(text):
    return read_pattern(text.encode()).board


def states_of(board):
    """Return a dictionary from each (x, y) that is not in state 0 to its state."""
    return {cell: board.grid(Box(*cell, 1, 1)).item() for cell in board.states}


def rectangle(box):
    return Cells.of(quadtree.rectangle(box))


rules = st.just(CONWAY) | st.builds(
    TwoState.counting, st.frozensets(st.integers(1, 8)), st.frozensets(st.integers(0, 8))
)
# These coordinates lie round the borders of SIMD vectors, blocks and machine words.
sides = st.sampled_from([1, 2, 3, 7, 8, 9, 25, 26, 31, 33, 63, 64, 65, 127, 128, 129])
near = st.sampled_from([0, -64, 64, -128, 4096]).flatmap(lambda at: st.integers(at - 12, at + 4))
anywhere = near | st.integers(-(2**70), 2**70)


def soups(boxes):
    return st.builds(soup, boxes, st.sampled_from([5, 35, 50, 100]), st.text("abc", max_size=4))


def patches(places=near):
    return soups(st.builds(Box, places, places, st.integers(1, 20), st.integers(1, 20)))


@st.composite
def bounded_boards(draw):
    edges = Edges(draw(sides), draw(sides), wrap=draw(st.booleans()))
    # A patch that straddles the corner, so that it touches all four edges.
    patch = draw(soups(st.just(Box(-9, -9, 20, 20))))
    cells = from_points((x % edges.width, y % edges.height) for x, y in patch)
    return Board(cells, draw(rules), edges)


def plane_boards(places=near):
    return st.builds(Board, patches(places), rules)


boards = bounded_boards() | plane_boards(anywhere)
