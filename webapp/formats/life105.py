"""Read Life 1.05: text pictures in blocks, each placed by a ``#P x y`` line.

As in Golly, the version in the header is not trusted: coordinates may stand under "#Life 1.05", and
pictures under "#Life 1.06".
"""

import re

import numpy as np

from ..life.cells import EMPTY, Cells, from_points
from ..life.cells.building import check_span
from .life106 import PAIR
from .pattern import Pattern
from .plaintext import cells_of, check_row, is_row
from .reading import INTEGER, cell_line_range, integer, is_blank_or_comment, metadata_above

_SIGNATURE = re.compile(r"(?im)^[ \t]*#Life *1[.,]0[56].*")
_BLOCK = re.compile(rf"(?m)^[ \t]*#P(?:[ \t]+({INTEGER})[ \t]+({INTEGER}))?[ \t]*$")
_HASHES = re.compile(r"[#.\s]+")


def read(text: str) -> Pattern | None:
    signature = _SIGNATURE.search(text) or _BLOCK.search(text)
    if not signature:
        return None
    if "\n" not in text.strip():  # the line breaks were lost
        if "*" not in text:
            text = re.sub(rf"(?<!#P) ++({INTEGER} ++{INTEGER})(?!\S)", r"\n\1", text)
        return read(re.sub(r"(?<! ) ++(?=#[A-Z]\b|[.*]+(?: |$))", "\n", text) + "\n#C")
    metadata, first = metadata_above(signature)
    lines = text[signature.start() :].split("\n")
    has_hashes = any("#" in line and "." in line for line in filter(_HASHES.fullmatch, lines))
    if has_hashes or (_BLOCK.search(text) and not any(map(_holds_cells, lines))):
        # The live cells are hashes, so a line of nothing else is a row and not a comment.
        lines = [line.replace("#", "*") if _HASHES.fullmatch(line) else line for line in lines]
    cells_at = cell_line_range(lines, _holds_cells)
    rows: list[str] = []
    points = []
    blocks = [(0, 0, 0)]
    for index, line in enumerate(lines):
        if block := _BLOCK.match(line):
            blocks.append((integer(block[1] or "0"), integer(block[2] or "0"), len(rows)))
        elif pair := PAIR.fullmatch(line):
            points.append((integer(pair[1]), integer(pair[2])))
        elif is_blank_or_comment(line) or index not in cells_at:
            metadata.read_line(_SIGNATURE.sub("", line))
        else:
            check_row(line, first + index)
            rows.append("".join(line.split()))
    return metadata.pattern((_cells(rows, blocks) if rows else EMPTY) | from_points(points))


def _holds_cells(line: str) -> bool:
    return bool(PAIR.fullmatch(line)) or (not is_blank_or_comment(line) and is_row(line))


def _cells(rows: list[str], blocks: list[tuple[int, int, int]]) -> Cells:
    """Place the rows by their blocks, each given as x, y and the index of its first row."""
    table = np.array(blocks, object)  # places may be of any size
    heights = np.diff(table[:, 2].astype(int), append=len(rows))
    table, heights = table[heights > 0], heights[heights > 0]
    corner = table[:, :2].min(axis=0)
    check_span((table[:, :2] - corner).max())
    x, y, first_row = (table - np.append(corner, 0)).astype(int).repeat(heights, axis=0).T
    places = np.stack([x, y + np.arange(len(rows)) - first_row], axis=1)
    return cells_of("\n".join(rows), places).moved(*corner)
