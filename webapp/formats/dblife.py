"""Read David Bell's dblife format: text pictures with repeat counts, such as ``2.2O``."""

import re

from ..messages import Message, Refusal, excerpt
from . import rle_body
from .pattern import Pattern
from .reading import Metadata, cell_line_range

_ROW = re.compile(r"(?:(?:[1-9][0-9]*+)?[.O*])*+")
_COUNTED = re.compile(r"(?:[2-9]|[0-9]{2})[.O*]")
# Commands that move the editor's cursor to the pattern's corner. As in Golly, they are skipped.
_MOVES = re.compile(r"(?m)^[ \t]*+(?:(?:-?[0-9]*+[hjkl])++@!?|@!)[ \t]*+$")


def read(text: str) -> Pattern | None:
    moves = _MOVES.search(text) if "@" in text else None
    if not (moves or (text.lstrip().startswith("!") and _COUNTED.search(text))):
        return None
    lines = [line.strip() for line in text.split("\n")]
    inner = cell_line_range(lines, lambda line: line and _ROW.fullmatch(line))
    rows = [lines[index] for index in inner if not lines[index].startswith("!")]
    if moves and (move := next(filter(_MOVES.match, rows), None)):
        raise Refusal(
            "A move between rows, such as “%(text)s”, cannot be read.", text=excerpt(move)
        )
    is_counted = any(map(_COUNTED.search, rows))
    if not (rows and all(map(_ROW.fullmatch, rows)) and (moves or is_counted)):
        return None
    metadata = Metadata(notes=[Message("Numbers were read as repeat counts.")] * is_counted)
    for index, line in enumerate(lines):
        if line.startswith("!") or not (index in inner or _MOVES.match(line)):
            metadata.read_line(line)
    return metadata.pattern(rle_body.decode("$".join(rows).replace("*", "O")))
