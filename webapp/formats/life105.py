"""Life 1.05: pictures in blocks, each under a ``#P x y`` line that places it."""

import re

import numpy as np

from ..life.box import Point
from ..life.cells import EMPTY, Cells, from_runs
from ..life.cells.building import check_span
from .pattern import Pattern
from .plaintext import check_row, is_row, live_runs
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
    rows, places = [], []
    x = y = 0
    for index, line in enumerate(lines):
        if block := _BLOCK.match(line):
            x, y = integer(block[1] or "0"), integer(block[2] or "0")
        elif is_blank_or_comment(line) or index not in cells_at:
            about.read_line(_SIGNATURE.sub("", line))
        else:
            check_row(line, first + index)
            rows.append("".join(line.split()))
            places.append((x, y))
            y += 1
    return about.pattern(_cells(rows, places))


def _cells(rows: list[str], places: list[Point]) -> Cells:
    """The cells of rows that start at these places."""
    if not rows:
        return EMPTY
    xs, ys = zip(*places, strict=True)
    left, top = min(xs), min(ys)
    check_span(max(max(xs) - left, max(ys) - top))
    x, row, length = live_runs("\n".join(rows))
    starts = np.array([(x - left, y - top) for x, y in places])[row]
    return from_runs(starts[:, 0] + x, starts[:, 1], length).moved(left, top)
