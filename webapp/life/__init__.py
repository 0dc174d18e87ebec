"""Boards, rules and stepping: the Game of Life itself, with no web or file code.

Begin with `Board` (board.py), an immutable value, and `advance` (stepping.py), which steps one.
`cells` stores sets of cells, `rules` parses and describes rules, and `engines` does the computing.
"""

from ..messages import Refusal
from .board import Board
from .in_place import game_of_life
from .stepping import Outgrown, advance

__all__ = ["Board", "Outgrown", "Refusal", "advance", "game_of_life"]
