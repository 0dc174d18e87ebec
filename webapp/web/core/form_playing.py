"""Play in a lesson or a circuit. A form keeps the starting board, and says how far it is."""

import math
from itertools import islice

from ...life import Board, advance
from ...messages import Message
from ...viewing.playing import MOST_AHEAD, Speed, play
from . import fields


def as_far_as(name: str, board: Board, last: int) -> Board:
    """The board at the generation in a field."""
    generation = fields.integer(name, board.generation, range(max(last, board.generation) + 1))
    return advance(board, max(generation - board.generation, 0))


def ahead(board: Board, speed: Speed, last: int) -> list[tuple[Board, Message | None]]:
    """As much of Play as the page asks for."""
    seconds = min(max(fields.integer("ahead", 0), 0), MOST_AHEAD) / 1000
    return list(islice(play(board, speed, last=last), math.ceil(seconds * speed.pace) + 1))


def is_playing() -> bool:
    """Return whether the form only continues or pauses Play. A playing form has no tick boxes."""
    return fields.text("action") in ("more", "pause") and not fields.text("ticks")
