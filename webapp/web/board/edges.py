"""Changing the board's edges."""

from typing import NamedTuple

from flask import Blueprint

from ...life.edges import ENDLESS, MAX_SIDE, Edges, Twist, check_size
from ...messages import Refusal
from ...store.access import Permission
from ...store.game import Game
from ...viewing.view import View
from ..core import fields
from .confirm_loss import cells_cut_off, confirm
from .replies import REPLACED, Reply, command

blueprint = Blueprint("edges", __name__)

_KINDS = ("plane", "dead", "torus", "strip", "tube", "shifted", "klein", "cross", "sphere")


class EdgesKind(NamedTuple):
    """A board's edges, as the fields of the Edges form describe them."""

    name: str
    pair: str = "top"  # or "side": the pair of edges that exists, is shifted or is twisted
    shift: int = 0


def kind_of(edges: Edges | None) -> EdgesKind:
    if not edges:
        return EdgesKind("plane")
    if edges.is_endless:
        return EdgesKind("tube" if edges.wrap else "strip", "top" if edges.height else "side")
    if edges.twist in ("top", "side"):
        return EdgesKind("klein", edges.twist, sum(edges.shift))
    if edges.twist:
        return EdgesKind("cross" if edges.twist == "both" else "sphere")
    if any(edges.shift):
        return EdgesKind("shifted", "top" if edges.shift[0] else "side", sum(edges.shift))
    return EdgesKind("torus" if edges.wrap else "dead")


@blueprint.post("/edges", needs=Permission.MANAGE)
@command
def change(game: Game) -> Reply:
    board = game.board.with_edges(_requested_edges())
    confirm(cells_cut_off(game.board, board))
    game.edit(board)
    return Reply(view=View.fitting(game.board), event=REPLACED)


def _requested_edges() -> Edges | None:
    kind = fields.choice("edges", _KINDS)
    if kind == "plane":
        return None
    is_top = fields.choice("pair", ("top", "side"), "top") == "top"
    if kind in ("strip", "tube"):
        size = (ENDLESS, _side("height")) if is_top else (_side("width"), ENDLESS)
        return Edges(*size, wrap=kind == "tube")
    width = _side("width")
    height = width if kind == "sphere" else _side("height")
    check_size(width, height)
    twists: dict[str, Twist] = {
        "klein": "top" if is_top else "side",
        "cross": "both",
        "sphere": "sphere",
    }
    shift = _shift(kind, width if is_top else height)
    return Edges(
        width, height, kind != "dead", twists.get(kind, ""), (shift, 0) if is_top else (0, shift)
    )


def _side(name: str) -> int:
    if (length := fields.integer(name)) == ENDLESS:
        raise Refusal(
            "A side must be from 1 to %(most)s cells long, not 0. "
            "For a board that is endless one way, choose a strip or a tube.",
            most=MAX_SIDE,
        )
    return length


def _shift(kind: str, length: int) -> int:
    if kind == "shifted":
        return fields.integer("shift", within=range(1 - length, length))
    return fields.integer("nudge", 0, range(2)) if kind == "klein" else 0
