"""Apply any two-state rule to many cells at once, using a binary decision diagram.

Seven of the nine cells choose among 128 outcomes. Each outcome is one of the sixteen functions
of the other two. Which one is data, so the kernels are compiled once for all rules.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ...cells.leaves import Words
from ...rules import Rule
from ..compiler import inline
from ..kernel_kinds import NOT_TOTALISTIC, rule_transitions, totalistic_bits
from ..simd import LANES, Vector, aligned, load, store
from .adders import Row, fill_with_bit, is_conway, next_cells, rule_cost, select

_FUNCTIONS = 16


class Diagram(NamedTuple):
    outcomes: NDArray[np.uint8]  # for each outcome, the offset of its function in `values`
    values: Words  # scratch space for the values of the sixteen functions

    @classmethod
    def of(cls, transitions: bytes) -> "Diagram":
        functions = np.packbits(np.frombuffer(transitions, np.uint8).reshape(-1, 4), 1, "little")
        return cls(functions.ravel() * np.uint8(LANES), aligned((_FUNCTIONS * LANES,)))


BitwiseRule = int | Diagram


def bitwise_rule(rule: Rule) -> BitwiseRule:
    """Encode a two-state rule for the kernels: as a bit mask if totalistic, else a diagram."""
    transitions = rule_transitions(rule)
    bits = totalistic_bits(transitions)
    return Diagram.of(transitions) if bits == NOT_TOTALISTIC else bits


Decision = Callable[[Diagram, tuple[Vector, ...], int], Vector]


@inline
def _outcome(diagram: Diagram, cells: tuple[Vector, ...], first: int) -> Vector:
    return load(diagram.values, np.int64(diagram.outcomes[first]))


def _add_level(below: Decision, cell: int) -> Decision:
    """Add a level that tests one cell. Separate functions make Numba unroll the diagram."""
    half = 64 >> cell

    @inline
    def decide(diagram: Diagram, cells: tuple[Vector, ...], first: int) -> Vector:
        return select(
            cells[cell], below(diagram, cells, first + half), below(diagram, cells, first)
        )

    return decide


_decide = reduce(_add_level, reversed(range(7)), cast(Decision, _outcome))


@next_cells.register(Diagram)
@inline
def _next_cells(above: Row, row: Row, below: Row, diagram: Diagram) -> Vector:
    for function in range(_FUNCTIONS):
        if_alive = select(below.right, fill_with_bit(function, 3), fill_with_bit(function, 2))
        if_dead = select(below.right, fill_with_bit(function, 1), fill_with_bit(function, 0))
        store(diagram.values, function * LANES, select(below.cells, if_alive, if_dead))
    cells = above.left, above.cells, above.right, row.left, row.cells, row.right, below.left
    return _decide(diagram, cells, 0)


@rule_cost.register(Diagram)
@inline
def _rule_cost(diagram: Diagram) -> int:
    return 4


@is_conway.register(Diagram)
@inline
def _is_conway(diagram: Diagram) -> bool:
    return False
