"""A board with what its file says about it."""

from dataclasses import dataclass, field
from typing import Literal

from ..life import Board
from ..messages import Message

# The file names its rule; or names none, which by its format means Life; or is a bare apgcode,
# which is only a shape.
RuleSource = Literal["named", "default", "none"]


@dataclass(frozen=True)
class Pattern:
    board: Board
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    # What was changed or ignored on the way in.
    notes: tuple[Message, ...] = field(default=(), compare=False)
    rule_source: RuleSource = field(default="named", compare=False, repr=False)
    # The width and height that an RLE on the plane declares, which may include empty margins.
    header_size: tuple[int, int] | None = field(default=None, compare=False)
