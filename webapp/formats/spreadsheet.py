"""Read matrices without brackets (CSV, a spreadsheet's paste, lines of digits), and write CSV."""

import csv
import re

import numpy as np

from ..messages import Message
from . import matrix
from .pattern import Pattern
from .reading import SEVERAL, Metadata
from .row_detection import COMMENT, SIZES, Candidate, count_size_lines, first_board, weight
from .rule_lines import RULE_LINE

_WORDS = {**matrix.WORDS, "": "0", ".": "0", **dict.fromkeys("xхoо*#■", "1")}
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*+(?:[eE][-+]?[0-9]*+)?")
_DIGITS = re.compile(r"(?=\s*+[0-9]|.*1)[0-9OoОо \t]++")
_RULED_LINE = re.compile(r"\s*(\|[-:| ]*-[-:| ]*|sep=.)\s*")

_DELIMITERS = ";\t|, "  # a space also stands for none at all
_SAMPLE = 100  # lines examined, which is enough to get past any title
_PREFIX_LENGTH = 300  # characters of a line that are enough to tell whether it is a row
_MAX_LINES = matrix.MAX_LENGTH + _SAMPLE
_LONGEST_LINE = 2 * matrix.MAX_LENGTH  # characters; also enough for any board with edges in words
_LONGEST_HEADING = 4  # lines of sizes and counts above coordinates

Table = list[list[str]]


def candidate(text: str) -> Candidate | None:
    lines = [
        line for line in text.split("\n") if line.strip(" ") and not _RULED_LINE.fullmatch(line)
    ]
    sample = lines[:_SAMPLE]
    signs = [sign for sign in _DELIMITERS if _has_cells(sample, sign)]
    if not signs:
        return None
    delimiter = max(signs, key=lambda sign: _weight(sample, sign))
    return Candidate(_weight(lines[:_MAX_LINES], delimiter), lambda: _read(lines, delimiter))


def _first_values(line: str, delimiter: str) -> set[str]:
    """Return the different values near the start of a line, if this delimiter splits it."""
    if delimiter == " ":
        return set(_spaced(line[:_PREFIX_LENGTH].rsplit(" ", len(line) > _PREFIX_LENGTH)[0]))
    values = _values(line[:_PREFIX_LENGTH], delimiter) if delimiter in line else []
    return set(values) if len(values) > 1 else set()


def _has_cells(lines: list[str], delimiter: str) -> bool:
    """Return whether the lines hold cells, or rows of other numbers that should get an error."""
    rows = [row for line in lines if (row := _first_values(line, delimiter))]
    numeric = [row for row in rows if all(map(_NUMBER.fullmatch, row))]
    return len(numeric) > 1 or any(_is_cell(value) for row in rows for value in row)


def _weight(lines: list[str], delimiter: str) -> int:
    def is_row(line: str) -> bool:
        values = _first_values(line, delimiter)
        is_size = SIZES.fullmatch(line) and re.search("[02-9]|1[0-9]", line)
        return bool(values and not is_size) and all(
            matrix.digit(value, _WORDS) or _NUMBER.fullmatch(value) for value in values
        )

    return weight(filter(is_row, lines))


def _read(lines: list[str], delimiter: str) -> Pattern:
    if len(lines) > _MAX_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise matrix.too_long()
    if len(lines) == 1 and re.fullmatch(r" *[01]{2,}+( ++[01]{2,}+)++ *", lines[0]):
        lines = lines[0].split()  # the line breaks were lost
    table = _spaced_table(lines) if delimiter == " " else [_values(x, delimiter) for x in lines]
    metadata = Metadata()
    first, end, footer = _extent(lines, table, metadata)
    first += count_size_lines(lines[first:end], table[first:end])
    for row in table[:first] + table[footer:]:
        metadata.read_line(" ".join(row))
    _refuse_coordinates(lines[first:end], table[first:end])
    return _pattern(table[first:end], metadata)


def _extent(lines: list[str], table: Table, metadata: Metadata) -> tuple[int, int, int]:
    """Return the first board's start and end, and the start of the text below all the boards."""
    rows = [number for number, row in enumerate(table) if _is_data(row)] or [0]
    if len(rows) > 1 and _is_title(table[rows[0]], table[rows[1]]):
        del rows[0]
    # A blank row next to a title or a footer sets it off, and is not a row of dead cells.
    filled = [number for number in rows if any(table[number])] or rows
    board = first_board(lines, filled, lambda number: not _is_data(table[number]))
    first = board[0] if rows[0] else 0
    footer = filled[-1] + 1 if rows[-1] < len(table) - 1 else len(table)
    if board == filled:
        return first, footer, footer
    metadata.note(SEVERAL)
    return first, board[-1] + 1, footer


def _values(line: str, delimiter: str) -> list[str]:
    if COMMENT.match(line) or RULE_LINE.match(line):
        return [line]
    if delimiter == "|":
        line = line.strip().strip("|")
    values = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [value.strip().lstrip("'") for value in values or [""]]


def _spaced(line: str) -> list[str]:
    """Split a line of digits, or of values between spaces. Return no values for other lines."""
    groups = line.split()
    if _DIGITS.fullmatch(line):
        groups = re.sub("[OoОо]", "0", line).split()
        return groups if len(groups) > 1 and re.search("[2-9]", line) else list("".join(groups))
    is_row = all(
        group.lower() in matrix.WORDS or (len(groups) > 1 and _NUMBER.fullmatch(group))
        for group in set(groups)
    )
    return groups if is_row else []


def _spaced_table(lines: list[str]) -> Table:
    table = list(map(_spaced, lines))
    width = max(map(len, table))

    def other(line: str) -> list[str]:
        """Split a row that has a typo. Keep any other line whole, so that it is not cells."""
        groups = line.split()
        values = groups if len(groups) > 1 else list(line.strip())
        known = sum(bool(matrix.digit(value, matrix.WORDS)) for value in values)
        if len(values) == width and 3 * known >= 2 * width and not SIZES.fullmatch(line):
            return values
        return [f"#{line}" if _is_cell(line.strip()) else line]

    return [row or other(line) for row, line in zip(table, lines, strict=True)]


def _refuse_coordinates(lines: list[str], table: Table) -> None:
    if any(len(row) != len(table[0]) or set(row) - {"0", "1"} for row in table[:_SAMPLE]):
        pairs = [re.findall(r'[^\s,;|"]+', line[:_PREFIX_LENGTH]) for line in lines[:_SAMPLE]]
        for heading in range(_LONGEST_HEADING + 1):
            matrix.refuse_coordinates(pairs[heading:])


def _is_title(row: list[str], below: list[str]) -> bool:
    """Return whether a row is a title that has a comma and a number, such as "Class 7, 1"."""
    return len(row) < len(below) and bool(re.search(r"[^\W\d]{2}", row[0])) and not _is_cell(row[0])


def _is_cell(value: str) -> bool:
    return bool(value and matrix.digit(value, _WORDS))


def _is_data(row: list[str]) -> bool:
    """Return whether a row is cells. A row with a wrong value counts, so it gets reported.

    A title starts in the first column and a header names several; neither holds a cell.
    """
    values = set(row) - {""}
    words = [value for value in values if not re.fullmatch(r"-?[0-9.,]+", value)]
    return any(map(_is_cell, values)) or not words or (len(words) == 1 and not row[0])


def _pattern(table: Table, metadata: Metadata) -> Pattern:
    table = _without_labels(table, metadata)
    if any("0" in row for row in table):
        table = _without_margins(table)
    else:  # blank is dead, so a row may end early
        width = max(map(len, table))
        matrix.check_size(width, len(table))
        table = [row + [""] * (width - len(row)) for row in table]
        if not (any(table[0]) and any(table[-1]) and any(row[-1] for row in table)):
            metadata.note(Message("Blank rows and columns at the edges were kept as dead cells."))
    rows = [matrix.digits(row, n, _WORDS) for n, row in enumerate(table, 1)]
    return matrix.of_rows(rows, metadata)


def _without_labels(table: Table, metadata: Metadata) -> Table:
    """Drop a first row and a first column that only number or name the others."""
    column = [row[0] for row in table]
    # A blank corner tells even the shortest labels from cells.
    has_both = not column[0] and _are_labels(table[0], 2) and _are_labels(column, 2)
    if len(table) > 1 and (has_both or _are_labels(table[0])):
        table = table[1:]
        metadata.note(Message("Row and column labels were ignored."))
    if len(table[0]) > 1 and (has_both or _are_labels([row[0] for row in table])):
        table = [row[1:] for row in table]
        metadata.note(Message("Row and column labels were ignored."))
    return table


def _are_labels(values: list[str], fewest: int = 3) -> bool:
    values = [value for value in values if value]
    counts = ([str(n) for n in range(first, first + len(values))] for first in (0, 1))
    return len(values) >= fewest and (
        values in counts or not any(_is_cell(v) or v.isdigit() for v in values)
    )


def _without_margins(table: Table) -> Table:
    """Drop blank rows and blank outer columns, for a sheet whose dead cells are written as 0."""
    table = [row for row in table if any(row)]
    left = min(next(n for n, value in enumerate(row) if value) for row in table)
    right = max(n for row in table for n, value in enumerate(row) if value)
    return [row[left : right + 1] for row in table]


def write(pattern: Pattern) -> bytes:
    rows = np.where(matrix.bitmap(pattern.board), "1", "0")
    return "".join(",".join(row.tolist()) + "\r\n" for row in rows).encode()
