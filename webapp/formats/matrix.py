"""Read and write matrices of 0 and 1, as JSON or a program's literal. They get dead edges."""

import json
import re

import numpy as np

from ..life import Board
from ..life.cells import Bitmap, from_bitmap
from ..life.edges import MAX_SIDE, Edges
from ..messages import Message, Refusal, TooLarge, excerpt
from .pattern import Pattern
from .reading import SEVERAL, Metadata
from .row_detection import Candidate
from .rule_lines import RULE_LINE
from .writing import MAX_DRAWN, bitmap_of, too_large, two_state

_COMMENT = re.compile(r"(?m)(?:#|//|^[ \t]*!).*")
# A first row has a 0 or a 1 in it somewhere, and is no LifeViewer script such as [[ GPS 1 ]].
_ROW_AHEAD = r"(?!\s*(?!TRUE|FALSE)[A-Z]{3,} )(?=[^][(){}]{0,200}?\b(?:[0-9]|(?i:true|false)\b))"
_START = re.compile(rf"(?:[\[({{]\s*+[\[({{]|^[ \t]*+\[){_ROW_AHEAD}", re.MULTILINE)
_RULE_KEY = re.compile(r"""rule["']? *[:=] *["']([^"'\n]++)["']""")
_BRACKET = re.compile(r"[\[\](){}]")
_INNERMOST = re.compile(r"[\[({][^][(){}]*+[\])}]?")
_MAX_DEPTH = 2
MAX_LENGTH = 50_000  # the longest side of a matrix, in cells
WORDS = {"false": "0", "ложь": "0", "true": "1", "истина": "1"}


def candidate(text: str) -> Candidate | None:
    code = _COMMENT.sub("", text)
    start = _START.search(code)
    if not start:
        return None
    # Rows may be wrapped over lines, so everything inside brackets counts.
    inside = sum(len(row[0]) for row in _INNERMOST.finditer(code, start.start()))
    return Candidate(inside, lambda: _read(text, start))


def _read(text: str, start: re.Match[str]) -> Pattern:
    metadata, code = Metadata(), start.string
    if key := _RULE_KEY.search(code):
        metadata.read_rule(key[1])
    else:
        metadata.read_lines("\n".join(line[0] for line in RULE_LINE.finditer(text)))
    rows, end = _rows(code, start.start())
    refuse_coordinates([row.replace(",", " ").split(maxsplit=2) for row in rows[:100]])
    if _START.search(code, end):
        metadata.note(SEVERAL)
    return of_rows([_digits(row, number) for number, row in enumerate(rows, 1)], metadata)


def _rows(code: str, start: int) -> tuple[list[str], int]:
    """Return the text inside each innermost pair of brackets, and where the matrix ends."""
    if code[start] == "(" and re.match(r"\(\s*\[\s*\[", code[start : start + 200]):
        start += 1
    rows: list[str] = []
    depth = deepest = int(code[max(start - 200, 0) : start].rstrip().endswith("["))
    opened, end = True, start
    for bracket in _BRACKET.finditer(code, start):
        between, end = code[end : bracket.start()], bracket.end()
        is_row = opened and bracket[0] in "])}"
        if is_row:
            rows.append(between)
            check_size(1, len(rows))
        elif between.strip(", \t\n"):
            if not depth:
                break
            raise Refusal(
                "Unexpected “%(found)s” between the matrix’s rows.", found=excerpt(between.strip())
            )
        opened = bracket[0] in "[({"
        depth += 1 if opened else -1
        deepest = max(deepest, depth)
        if depth > _MAX_DEPTH:
            raise TooLarge("A matrix is a list of rows, but these brackets are nested deeper.")
        if depth <= 0 and deepest == _MAX_DEPTH:
            break
    if depth > 0:
        raise Refusal("The matrix seems cut short: a closing bracket is missing.")
    if deepest == 1 and len(rows) == 1 and re.search(r"[\"'][01]{2}", rows[0]):  # rows as strings
        rows = [" ".join(row) for row in re.findall(r"[^\s,\"']+", rows[0])]
    return rows, end


def _digits(row: str, number: int) -> str:
    if not re.search(r"[^01,\s]|[01]{2}", row):
        return "".join(row.replace(",", "").split())
    return digits(re.findall(r"[^\s,\"']+", row), number, WORDS)


def refuse_coordinates(table: list[list[str]]) -> None:
    """Refuse rows that are pairs of numbers: they are more likely coordinates than a matrix."""
    if any(len(row) != 2 for row in table):
        return
    numbers = {value for row in table for value in row if re.fullmatch("-?[0-9]+", value)}
    others = numbers - {"0", "1"}
    if others and len(others) + len(table) > 3:
        raise Refusal(
            "This looks like a list of coordinates. "
            "To open it, put “#Life 1.06” above the pairs, in place of any sizes or counts."
        )


def digit(value: str, words: dict[str, str]) -> str | None:
    """Return the "0" or "1" that a word or a number in any notation stands for, if either."""
    if value in ("0", "1"):
        return value
    if re.fullmatch(r"[-+]?[0-9]([.,][0-9]*)?([eE][-+]?[0-9]+)?", value):
        return {0.0: "0", 1.0: "1"}.get(float(value.replace(",", ".")))
    return words.get(value.lower())


def digits(values: list[str], row: int, words: dict[str, str]) -> str:
    """Convert a row of values to a string of 0 and 1, or refuse the first that is neither."""
    meanings = {value: digit(value, words) or "" for value in dict.fromkeys(values)}
    for value, meaning in meanings.items():
        if not meaning:
            raise Refusal(
                "Row %(row)s, column %(column)s holds “%(value)s”, "
                "but a matrix may hold only 0 and 1.",
                row=str(row),
                column=str(values.index(value) + 1),
                value=excerpt(value),
            )
    return "".join(map(meanings.__getitem__, values))


def of_rows(rows: list[str], metadata: Metadata) -> Pattern:
    """Build a pattern from rows of the digits 0 and 1."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Refusal(
                "The matrix’s rows differ in length: "
                "row 1 has %(first)s, row %(row)s has %(length)s.",
                first=len(rows[0]),
                row=str(number),
                length=len(row),
            )
    check_size(len(rows[0]), len(rows))
    characters = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    height, width = characters.shape
    edges = metadata.edges or (Edges(width, height) if max(width, height) <= MAX_SIDE else None)
    if not edges:
        metadata.note(Message("The matrix is too large for edges, and lies on the infinite plane."))
    metadata.rule.check(edges)
    empty = Board(rule=metadata.rule, edges=edges)
    return metadata.pattern_of_board(empty.with_cells(from_bitmap(characters == ord("1"))))


def check_size(width: int, height: int) -> None:
    """Refuse a matrix that is too large both for a bounded board and for `bitmap` to write."""
    if not width:
        raise Refusal("The matrix’s rows are empty.")
    if (side := max(width, height)) > MAX_SIDE and (
        side > MAX_LENGTH or width * height > MAX_DRAWN
    ):
        raise too_long()


def too_long() -> Refusal:
    return TooLarge(
        "A matrix may have %(most)s rows and columns, or be up to %(longest)s long "
        "if it has at most %(cells)s cells.",
        most=MAX_SIDE,
        longest=MAX_LENGTH,
        cells=MAX_DRAWN,
    )


def bitmap(board: Board) -> Bitmap:
    """Return the board as a matrix, refusing one that would be too large to open again."""
    cells, box = two_state(board), board.extent
    if box and box.span > MAX_LENGTH:
        raise too_large(cells)
    return bitmap_of(cells, box)


def write(pattern: Pattern) -> bytes:
    rows = bitmap(pattern.board).astype(np.uint8)
    lines = (json.dumps(row.tolist(), separators=(",", ":")) for row in rows)
    return ("[" + ",\n ".join(lines) + "]\n").encode()
