"""Compile Boolean formulas into Life patterns that compute them with streams of gliders.

`formula` parses text into a tree, and `build`, in `circuit`, turns trees into a `Circuit`. On the
way `gates` designs each gate out of guns, eaters and reflectors (`pieces`), and `layout` spaces
them.
"""

from .circuit import Circuit, Part, build

__all__ = ["Circuit", "Part", "build"]
