"""Life 1.05: pictures in blocks, each under a ``#P x y`` line that places it."""

import re

from ..life.cells import from_points
from .pattern import Pattern
from .plaintext import check_row, is_row, live_columns
from .reading import INTEGER, Heading, integer

_SIGNATURE = re.compile(r"(?im)^[ \t]*#Life *1[.,]05.*")
_BLOCK = re.compile(rf"(?m)^[ \t]*#P(?:[ \t]+({INTEGER})[ \t]+({INTEGER}))?[ \t]*$")


def read(text: str) -> Pattern | None:
    signature = _SIGNATURE.search(text) or _BLOCK.search(text)
    if not signature:
        return None
    if "\n" not in text.strip():  # the line breaks were lost
        return read(re.sub(r" +(?=#[A-Z]\b|[.*]+(?: |$))", "\n", text) + "\n#")
    about = Heading()
    about.read_lines(text[: signature.start()])
    points: list[tuple[int, int]] = []
    left = y = 0
    first = text.count("\n", 0, signature.start()) + 1
    for number, line in enumerate(text[signature.start() :].split("\n"), first):
        row = "".join(line.split())
        if block := _BLOCK.match(line):
            left, y = integer(block[1] or "0"), integer(block[2] or "0")
        elif row.startswith("#") or not is_row(line):
            about.read_line(_SIGNATURE.sub("", line))
        else:
            check_row(line, number)
            points += [(left + x, y) for x in live_columns(row)]
            y += 1
    return about.pattern(from_points(points))
