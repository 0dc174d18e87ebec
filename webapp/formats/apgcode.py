"""Read and write apgcodes, Catagolue's names for objects, such as ``xq4_153``.

After the prefix come strips five rows high, parted by ``z``. A digit in base 32 is a
column, lowest bit on top; ``w``, ``x`` and ``y`` with a digit stand for empty columns.
"""

import re
import string
from collections.abc import Iterable
from urllib.parse import unquote

from ..life.box import Point
from ..life.cells import from_points
from ..messages import Refusal, TooLarge, excerpt
from .pattern import Pattern
from .reading import SEVERAL, Metadata
from .row_detection import COMMENT, Candidate
from .rule_lines import RULE_LINE, rules_in_sentence

_DIGITS = string.digits + string.ascii_lowercase
_CODE = re.compile(
    r"\b[xх][spрq][0-9]+_((?a:[0-9a-z]+))(?P<layers>(?a:_[0-9a-z]*)+)?\b", re.IGNORECASE
)
# In a Catagolue URL the code is followed by the rule, and perhaps a symmetry.
_RULE_IN_ADDRESS = re.compile(
    r"(?i)(?:/++|%2F|[?&](?:amp;)?rule=)(?!x[spq][0-9]+_)([^\s?#&<>\[\]\"]++)"
)
_RULE_BEFORE_CODE = re.compile(r"(?i)(?:[?&]rule=|/census/)([^\s&/]++)[&/]\S*$")
_WHOLE_RULE = re.compile(r"(?i)(?:[gr][0-9]+)*b[^/]*s[^/]*|[a-z]{2}[^/]*")
_CODE_WITHOUT_CELLS = re.compile(r"\s*((?:yl[0-9]+|ov|zz)_\w+)\s*")
_STRIP = 5
_MAX_LENGTH = 100_000


def candidate(text: str) -> Candidate | None:
    """Offer to read the first apgcode in the text. One inside a comment has no weight."""
    if label := _CODE_WITHOUT_CELLS.fullmatch(text):
        raise Refusal("The apgcode %(code)s does not hold any cells.", code=excerpt(label[1]))
    code = _CODE.search(text)
    if not code:
        return None
    in_comment = COMMENT.match(text, text.rfind("\n", 0, code.start()) + 1)
    return Candidate(0 if in_comment else len(code[1]), lambda: _read(code))


def _read(code: re.Match[str]) -> Pattern:
    text = code.string
    if len(code[1]) > _MAX_LENGTH:
        raise TooLarge("The apgcode is longer than %(most)s characters.", most=_MAX_LENGTH)
    if code["layers"]:
        raise Refusal(
            "The apgcode %(code)s has several states, which cannot be read. Open its RLE instead.",
            code=excerpt(code[0]),
        )
    metadata = Metadata(name=code[0], rule_source="none")
    lines = text.split("\n")
    if _CODE.search(text, code.end()):
        metadata.note(SEVERAL)
        lines = list(filter(RULE_LINE.match, text[: code.start()].split("\n")))
    metadata.read_lines("\n".join(line for line in lines if not _is_only(code[0], line)))
    for rule in _rules_beside(code):
        metadata.read_rule(rule)
    cells = from_points(decode(code[1].lower()))
    claimed = re.match(r"(?i)xs([0-9]+)", code[0])
    if not cells or code[1].endswith("y") or (claimed and claimed[1] != str(cells.population)):
        raise Refusal("The apgcode %(code)s seems cut short or mistyped.", code=excerpt(code[0]))
    return metadata.pattern(cells)


def _is_only(code: str, line: str) -> bool:
    """Return whether the line is just the code, perhaps with its rule."""
    return bool(re.fullmatch(rf"\s*{re.escape(code)}(?:/\S*)?\s*", line))


def _rules_beside(code: re.Match[str]) -> list[str]:
    """Return the rule in the code's URL, or else the one rule that its line mentions, if any."""
    text = code.string
    before = text[max(text.rfind("\n", 0, code.start()) + 1, code.start() - 200) : code.start()]
    if address := _RULE_IN_ADDRESS.match(text, code.end()) or _RULE_BEFORE_CODE.search(before):
        path = unquote(address[1]).rstrip("/.,;:)'”»")
        first = _WHOLE_RULE.match(path)
        return [first[0] if first and not path.upper().startswith("MAP") else path] if path else []
    after = text[code.end() : code.end() + 200].partition("\n")[0]
    rules = rules_in_sentence(before + " " + after) or re.findall(r"\bb[0-9][-\w]*s[-\w]*", after)
    return rules if len(rules) == 1 else []


def decode(strips: str) -> Iterable[Point]:
    x = top = 0
    for token in re.findall("y.|.", strips):
        if token == "z":
            x, top = 0, top + _STRIP
        elif token[0] in "wxy":
            x += {"w": 2, "x": 3}.get(token) or 4 + _DIGITS.index(token[-1])
        else:
            yield from ((x, top + bit) for bit in range(_STRIP) if (int(token, 32) >> bit) & 1)
            x += 1


def encode(points: Iterable[Point]) -> str:
    """Return the part of an apgcode after the prefix, for cells whose bounds start at 0,0."""
    strips: dict[int, dict[int, int]] = {}
    for x, y in points:
        columns = strips.setdefault(y // _STRIP, {})
        columns[x] = columns.get(x, 0) | (1 << (y % _STRIP))
    rows = (strips.get(strip, {}) for strip in range(max(strips, default=0) + 1))
    spelled = (
        "".join(_DIGITS[row.get(x, 0)] for x in range(max(row, default=-1) + 1)) for row in rows
    )
    return re.sub("0{2,39}", _gap, "z".join(spelled))


def _gap(zeros: re.Match[str]) -> str:
    return {2: "w", 3: "x"}.get(len(zeros[0])) or "y" + _DIGITS[len(zeros[0]) - 4]
