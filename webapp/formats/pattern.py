"""The `Pattern` class: a board with the name, author and comments from its file."""

from dataclasses import dataclass, field
from typing import Literal

from ..life import Board
from ..messages import Message

# "named": the file names its rule. "default": it names none, which means Life. "none": it is a bare
# apgcode, which is only a shape.
RuleSource = Literal["named", "default", "none"]


@dataclass(frozen=True)
class Pattern:
    board: Board
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    # Messages about whatever was changed or ignored in reading the file.
    notes: tuple[Message, ...] = field(default=(), compare=False)
    rule_source: RuleSource = field(default="named", compare=False, repr=False)
    # The width and height that an RLE on the plane declares, which may include empty margins.
    header_size: tuple[int, int] | None = field(default=None, compare=False)
