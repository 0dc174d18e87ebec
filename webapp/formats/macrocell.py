"""Read and write Golly's macrocell format: a quadtree, with a line for each distinct square.

A square of level 3 is an 8×8 picture. Any other is ``level nw ne sw se``, naming earlier
squares by their line, from 1. The last is the root, centred one row below ours.
With many states there are no pictures: a square of level 1 lists the states of its four cells.
"""

import re

import numpy as np

from .. import budget
from ..life import Board
from ..life.cells import Cells
from ..life.cells.leaves import LEAF_LEVEL, SIDE, Integers, distinct
from ..life.cells.quadtree import Quadtree, unfold
from ..life.cells.states import check_states, from_state_tree, state_tree
from ..life.rules.larger_than_life import LargerThanLife
from ..life.rules.rule import MAX_STATES
from ..life.rules.rule_files import RuleFile
from ..messages import Message, Refusal, TooLarge, excerpt
from . import embedded_rules, golly
from .pattern import Pattern
from .reading import integer, line_starting, metadata_above
from .writing import metadata_lines

_PICTURE_LEVEL = 3
MAX_LEVEL = 3400  # at generation 0; enough for whatever a board from another format can reach

_SIGNATURE = r"\[[Mm]2\].*"
_PICTURE = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_NODE = re.compile(r"\s+".join([r"([0-9]{1,9})"] * 5))
_TO_BITS = str.maketrans(".*", "01")
_ROWS = [f"{row:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for row in range(256)]


def read(text: str) -> Pattern | None:
    signature = line_starting(_SIGNATURE, text)
    if not signature:
        return None
    metadata, first = metadata_above(signature)
    # A row for each square: its level, then its children, its states or its eight rows of cells.
    squares = [[0] * 9]
    kinds = set()  # whether there are pictures, and whether there are smaller squares
    frames = set()
    for number, line in enumerate(map(str.strip, text[signature.end() :].split("\n")), first):
        budget.tick()
        if generation := re.fullmatch(r"#G\s+([0-9]+)", line):
            metadata.generation = integer(generation[1])
        elif rule := re.fullmatch(r"#R\s+(\S+)", line):
            metadata.read_rule(rule[1])
        elif frame := re.fullmatch(r"#FRAME\s+[0-9]+\s+([0-9]+)|#FRAMES\s.*", line):
            frames.add(integer(frame[1] or "0"))
            metadata.note(Message("The file holds a timeline; only its last frame was opened."))
        elif line.startswith("#") or not re.match(r"[0-9.*$…]", line):
            metadata.read_line(line)
        else:
            squares.append(_square(line.replace("…", "..."), number, squares))
            if squares[-1][0] <= _PICTURE_LEVEL:
                kinds.add(line[0].isdigit())
    if len(kinds) > 1:
        raise Refusal("The macrocell file mixes the nodes of two-state and multi-state files.")
    lowest = 1 if any(kinds) else _PICTURE_LEVEL
    _check_whole(squares, frames, lowest)
    tree = _tree(squares, lowest)
    cells = from_state_tree(tree) if lowest == 1 else Cells.of(tree)
    if (level := squares[-1][0]) <= LEAF_LEVEL:
        cells = cells.moved(*golly.corner(1 << level, 1 << level))
    # The limit grows by a cell a generation, so that no pattern can outrun it.
    if cells.bounds and cells.bounds.reach > 2 ** (MAX_LEVEL - 1) + metadata.generation:
        raise _too_deep()
    return metadata.pattern(cells.moved(0, 1), any_span=True)


def _too_deep() -> Refusal:
    return TooLarge("The macrocell tree is more than %(most)s levels deep.", most=MAX_LEVEL)


def _square(line: str, number: int, earlier: list[list[int]]) -> list[int]:
    if _PICTURE.fullmatch(line):
        rows = [int(row[::-1] or "0", 2) for row in line.translate(_TO_BITS).split("$")]
        return [_PICTURE_LEVEL, *rows, *[0] * 8][:9]
    node = _NODE.fullmatch(line)
    if not node or not int(node[1]):
        raise Refusal(
            "Line %(line)s is not a macrocell node: “%(text)s”.",
            line=str(number),
            text=excerpt(line),
        )
    level, *children = map(int, node.groups())
    if level == 1:
        if max(children) >= MAX_STATES:
            raise Refusal(
                "The macrocell node on line %(line)s has a state above 255.", line=str(number)
            )
        return [level, *children, 0, 0, 0, 0]
    if level > MAX_LEVEL + 2:  # a root may be larger than its cells need
        raise _too_deep()
    if max(children) >= len(earlier):
        raise Refusal(
            "The macrocell node on line %(line)s refers to a later node.", line=str(number)
        )
    if any(child and earlier[child][0] != level - 1 for child in children):
        raise Refusal(
            "The macrocell node on line %(line)s has a part of the wrong size.", line=str(number)
        )
    return [level, *children, 0, 0, 0, 0]


def _check_whole(squares: list[list[int]], frames: set[int], lowest: int) -> None:
    """Refuse a file that was cut short, which shows as squares that the root never uses."""
    used = {child for level, *children in squares if level > lowest for child in children}
    if set(range(1, len(squares) - 1)) - used - frames:
        raise Refusal("The macrocell file seems cut short: some of its nodes are never used.")


def _tree(squares: list[list[int]], lowest: int) -> Quadtree:
    root = len(squares) - 1
    level = squares[root][0] or LEAF_LEVEL + 1
    # Put a small root in the south-east of a large enough one; it is centred afterwards.
    for larger in range(level + 1, LEAF_LEVEL + 2):
        corner = [0, 0, 0, root] if larger == LEAF_LEVEL + 1 else [root, 0, 0, 0]
        squares, root = [*squares, [larger, *corner, 0, 0, 0, 0]], len(squares)
    table = np.array(squares)[:, 1:]

    def split(numbers: Integers, level: int) -> Integers:
        return table[numbers[:, 0], :4]

    def paint(numbers: Integers) -> np.ndarray:
        if lowest == 1:
            check_states(len(numbers))
        grid = numbers.reshape(-1, 1, 1)
        for _ in range(lowest, LEAF_LEVEL):
            grid = _quartered(grid, table[:, :4].astype(np.int32))
        if lowest == 1:
            return _quartered(grid, table[:, :4].astype(np.uint8)).reshape(-1, SIDE * SIDE)
        octets = table.astype(np.uint8)[grid].swapaxes(2, 3)
        return np.ascontiguousarray(octets).view("<u8").reshape(-1, SIDE)

    return unfold([root], max(level, LEAF_LEVEL + 1), split, paint)


def _quartered(grids: np.ndarray, quarters: np.ndarray) -> np.ndarray:
    """Double the side of each grid, by replacing each square with its four quarters."""
    side = grids.shape[1]
    parts: np.ndarray = quarters[grids].reshape(-1, side, side, 2, 2)
    return parts.swapaxes(2, 3).reshape(-1, 2 * side, 2 * side)


def warning(board: Board) -> Message | None:
    """Warn if Golly cannot open the file: its hashing algorithms do not run every rule."""
    if isinstance(board.rule, LargerThanLife) or board.rule.alternates:
        return Message("Golly cannot open a macrocell file under this rule. For Golly, export RLE.")
    return None


def write(pattern: Pattern) -> bytes:
    board = pattern.board
    lines = [f"[M2] (Lifeboard) {warning(board) or ''}".rstrip(), f"#R {golly.rule(board)}"]
    if board.generation:
        lines.append(f"#G {board.generation}")
    lines += metadata_lines(pattern, "#N ", "#O ", "#C ")
    lines += embedded_rules.as_comments(board.rule)
    cells = golly.cells(board).moved(0, -1)
    # Golly runs tables with its multi-state algorithm, even those of two states.
    multi_state = board.rule.states > 2 or isinstance(board.rule, RuleFile)
    lines += _lines(state_tree(cells) if multi_state else cells.tree(), multi_state)
    return "\n".join([*lines, ""]).encode()


def _lines(tree: Quadtree, multi_state: bool) -> list[str]:
    budget.claim(20 * tree.leaves.nbytes)
    lines: list[str] = []

    def numbered(rows: np.ndarray, level: int) -> Integers:
        """Write the different squares among the rows, and return each row's line."""
        squares, numbers = distinct(np.concatenate([np.zeros_like(rows[:1]), rows]))
        first = len(lines)
        lines.extend(_line(square, level) for square in squares[1:].tolist())
        return np.where(numbers[1:], numbers[1:] + first, 0)

    grid: np.ndarray
    if multi_state:
        lowest, grid = 0, tree.leaves
    else:
        pictures = tree.leaves.astype("<u8").view(np.uint8).reshape(-1, 8, 8, 8).swapaxes(2, 3)
        lowest, grid = _PICTURE_LEVEL, numbered(pictures.reshape(-1, 8), _PICTURE_LEVEL)
    for level in range(lowest + 1, LEAF_LEVEL + 1):
        side = SIDE >> level
        grid = numbered(grid.reshape(-1, side, 2, side, 2).swapaxes(2, 3).reshape(-1, 4), level)
    for level, table in enumerate(tree.tables, LEAF_LEVEL + 1):
        grid = numbered(grid[table], level)
    return lines


def _line(square: list[int], level: int) -> str:
    if len(square) == 8:
        return "$".join(_ROWS[row] for row in square).rstrip("$") + "$"
    return " ".join(map(str, [level, *square]))
