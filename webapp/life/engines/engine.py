"""What `advance` asks of an engine."""

from typing import Protocol

from ..cells import Cells

# Engines count work in bands: the effort of stepping one row of lanes, about 15 ns.
# They return after a slice of it, so that a deadline or Ctrl-C is noticed promptly.
SLICE = 500_000


class Engine(Protocol):
    """A board's cells in a form that is quick to step."""

    def run(self, generations: int) -> int:
        """Do at most a slice of work towards that many generations; return how many passed.

        Raises MemoryError, and keeps its cells, if they have outgrown the budget.
        """

    def cells(self) -> Cells: ...

    @property
    def nbytes(self) -> int: ...
