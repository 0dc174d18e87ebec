"""Convert bounded grids to and from Golly's notation (``:T30,20``) and coordinates.

Golly centres a bounded grid on 0,0, whereas Lifeboard puts its top left corner there.
"""

import math
import re

from ..life import Board
from ..life.box import Point
from ..life.cells import Cells
from ..life.edges import Edges, Twist
from ..messages import Refusal, excerpt

_SIDE = r"([0-9]{1,10})(\*?)([-+][0-9]{1,10})?"
_BOUNDS = re.compile(rf"([PTKCS]){_SIDE}(?:,(?:{_SIDE})?)?")
_TWISTS: dict[str, Twist] = {"C": "both", "S": "sphere"}


def corner(width: int, height: int) -> Point:
    """Return the top left corner of a box of this size that is centred on 0,0."""
    return -(width // 2), -(height // 2)


def cells(board: Board) -> Cells:
    """Return the board's cells in Golly's coordinates."""
    edges = board.edges
    return board.states.moved(*corner(edges.width, edges.height)) if edges else board.states


def from_golly(cells: Cells, edges: Edges) -> Cells:
    return cells.moved(edges.width // 2, edges.height // 2)


def rule(board: Board) -> str:
    return board.rule.notation + (f":{bounds(board.edges)}" if board.edges else "")


def bounds(edges: Edges) -> str:
    """Write edges as the suffix that follows the colon in a rule, such as ``T30,20``."""
    if edges.twist == "sphere":
        return f"S{edges.width}"
    letter = {"": "T", "both": "C"}.get(edges.twist, "K") if edges.wrap else "P"
    sides = zip((edges.width, edges.height), ("top", "side"), edges.shift, strict=True)
    return letter + ",".join(
        f"{size}{'*' * (edges.twist == twist)}" + (f"{shift:+}" if shift else "")
        for size, twist, shift in sides
    )


def edges(text: str, least: int = 0) -> Edges | None:
    """Parse a suffix such as ``T30,20``. Sides shorter than `least` are lengthened."""
    parts = _BOUNDS.fullmatch("".join(text.split()).upper().replace("−", "-"))
    if not parts:
        raise _unknown(text)
    letter, wide, top, across, high, side, down = parts.groups("")
    width, height = (max(int(size), least) for size in (wide, high or wide))
    if (top and side) or ((top or side) and letter != "K") or (letter == "P" and across + down):
        raise _unknown(text)
    twist = ("top" if top else "side") if letter == "K" else _TWISTS.get(letter, "")
    if not (width or height or twist or across or down):
        return None
    shift = _shift(across, width, twist == "top"), _shift(down, height, twist == "side")
    return Edges(width, height, letter != "P", twist, shift)


def _shift(text: str, length: int, is_twisted: bool) -> int:
    shift = int(text or 0)
    if length:
        shift = int(math.fmod(shift, length))
    # Along a twisted edge every shift comes to that of one cell, or to none if its length is odd.
    return int(shift != 0 and length % 2 == 0) if is_twisted else shift


def _unknown(text: str) -> Refusal:
    return Refusal(
        "The bounds :%(bounds)s are not understood. Write them as in :P30,20, :T30,20, "
        ":T30+5,20, :T0,20, :K30*,20, :C30,20 or :S30.",
        bounds=excerpt(text),
    )
