"""Reaching a generation of the board's history, for the graph, the filmstrip and pictures."""

from ...life import Board, advance
from ...life.stepping import await_kernels
from ...messages import TooLarge
from ...store.game import Game
from ..core import fields
from ..core.services import budgets


def asked_generation(name: str, default: int) -> int:
    """The generation in a field that may be left empty."""
    return fields.count(name) if fields.text(name).strip() else default


def board_at(game: Game, generation: int) -> Board:
    """The board at an earlier or later generation. This moves `game`, so it is for reads only."""
    game.check_reaches(generation)
    if generation < game.board.generation:
        game.go_to(generation, "", seconds=0)  # to the nearest stored board before it
    return run_to(game.board, generation)


def run_to(start: Board, generation: int) -> Board:
    """The board at a later generation. Waiting for the kernels does not use up its time."""
    if generation > start.generation:
        await_kernels(start)
    board = advance(start, generation - start.generation, seconds=budgets().plain)
    if board.generation < generation:
        raise TooLarge(
            "There was no time to reach generation %(generation)s. Go there first.",
            generation=generation,
        )
    return board
