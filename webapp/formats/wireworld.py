"""Read WireWorld pictures, where ``#`` is wire, ``@`` an electron's head and ``~`` its tail."""

import re
import textwrap

from ..life.cells import EMPTY, painted
from .pattern import Pattern
from .plaintext import cells_of
from .reading import Metadata, cell_line_range, unexpected_at
from .rule_lines import RULE_LINE

_STATES = {"@": 1, "~": 2, "#": 3}  # as Golly numbers them
_FOREIGN = re.compile(r"[^#@~. \t_]")


def read(text: str) -> Pattern | None:
    if "#" not in text:
        return None
    is_named = any(line["rule"].strip().lower() == "wireworld" for line in RULE_LINE.finditer(text))
    if not (is_named or "~" in text):
        return None
    lines = text.split("\n")
    inner = cell_line_range(lines, lambda line: line.strip() and not _FOREIGN.search(line))
    picture = "\n".join(lines[inner.start : inner.stop])
    # Unless its rule is named, a picture that lacks one of the three could be Life.
    if not set("#" if is_named else _STATES) <= set(picture):
        return None
    metadata = Metadata()
    metadata.read_rule("WireWorld")
    for index, line in enumerate(lines):
        if index not in inner:
            metadata.read_line(line)
        elif foreign := _FOREIGN.search(line):
            raise unexpected_at(foreign[0], index + 1, foreign.start() + 1)
    picture, cells = textwrap.dedent(picture.expandtabs()), EMPTY
    for symbol, state in _STATES.items():
        cells |= painted(cells_of(picture, alive=symbol), state)
    return metadata.pattern(cells)
