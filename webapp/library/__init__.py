"""Named patterns: the built-in ones, and a folder of the owner's."""

from .entries import KINDS, STARTERS, Entry
from .library import Library

__all__ = ["KINDS", "STARTERS", "Entry", "Library"]
