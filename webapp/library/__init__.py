"""The library of named patterns: those built in, and those in the server's pattern folder.

Begin with `Library`, which searches the entries that `entries` loads from ``patterns.toml``.
`naming` gives their names to the objects that a census finds, and `previews` draws them. The
glossary, the tour of named rules and the collision tables are here too.
"""

from .entries import KINDS, STARTERS, Entry
from .library import Library
from .shelves import SHELVES

__all__ = ["KINDS", "SHELVES", "STARTERS", "Entry", "Library"]
