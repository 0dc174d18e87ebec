"""Life 1.05: pictures in blocks, each under a ``#P x y`` line that places it."""

import re

import numpy as np

from ..life.cells import EMPTY, Cells
from ..life.cells.building import check_span
from .pattern import Pattern
from .plaintext import cells_of, check_row, is_row
from .reading import INTEGER, above, inner_lines, integer, is_blank_or_comment

_SIGNATURE = re.compile(r"(?im)^[ \t]*#Life *1[.,]05.*")
_BLOCK = re.compile(rf"(?m)^[ \t]*#P(?:[ \t]+({INTEGER})[ \t]+({INTEGER}))?[ \t]*$")


def read(text: str) -> Pattern | None:
    signature = _SIGNATURE.search(text) or _BLOCK.search(text)
    if not signature:
        return None
    if "\n" not in text.strip():  # the line breaks were lost
        return read(re.sub(r"(?<! ) ++(?=#[A-Z]\b|[.*]+(?: |$))", "\n", text) + "\n#")
    about, first = above(signature)
    lines = text[signature.start() :].split("\n")
    cells_at = inner_lines(lines, lambda line: not is_blank_or_comment(line) and is_row(line))
    rows: list[str] = []
    blocks = [(0, 0, 0)]
    for index, line in enumerate(lines):
        if block := _BLOCK.match(line):
            blocks.append((integer(block[1] or "0"), integer(block[2] or "0"), len(rows)))
        elif is_blank_or_comment(line) or index not in cells_at:
            about.read_line(_SIGNATURE.sub("", line))
        else:
            check_row(line, first + index)
            rows.append("".join(line.split()))
    return about.pattern(_cells(rows, blocks) if rows else EMPTY)


def _cells(rows: list[str], blocks: list[tuple[int, int, int]]) -> Cells:
    """Each block is its x, its y and the number of its first row."""
    table = np.array(blocks, object)  # places may be of any size
    heights = np.diff(table[:, 2].astype(int), append=len(rows))
    table, heights = table[heights > 0], heights[heights > 0]
    corner = table[:, :2].min(axis=0)
    check_span((table[:, :2] - corner).max())
    x, y, first_row = (table - np.append(corner, 0)).astype(int).repeat(heights, axis=0).T
    places = np.stack([x, y + np.arange(len(rows)) - first_row], axis=1)
    return cells_of("\n".join(rows), places).moved(*corner)
