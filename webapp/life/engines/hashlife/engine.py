"""The engine for long jumps and huge patterns: leaps of 2**n generations, within a budget."""

import math

from ...cells import Cells
from ...cells.leaves import lowest_bit
from ...rules import Rule
from ..bitwise.decision_diagrams import bit_code
from ..engine import SLICE
from ..kernel_kinds import is_bitwise
from ..multistate.rule_kernels import machine_for
from .node_store import Tables
from .nodes import NODES
from .recursion import NODE_WORK, SHORT_LEAPS, forget_short_leaps
from .supersteps import Leap


class HashLifeEngine:
    def __init__(self, cells: Cells, rule: Rule) -> None:
        self._rule = rule
        self._code = bit_code(rule) if is_bitwise(rule) else machine_for(rule.program())
        self._power: int | None = None  # that of the longest leap allowed
        self._patience = math.inf  # the work by which the first leap must have landed
        self.work = 0
        self._load(cells)

    def _load(self, cells: Cells) -> None:
        """Start tables that hold these cells and nothing else."""
        self._tables = Tables(self._rule)
        self._known: Cells | None = cells
        self._root = self._tables.add(cells)
        self._leap: Leap | None = None
        self._last_power = 0
        self._fresh = True

    def run(self, generations: int, work: int = SLICE) -> int:
        if not self._root.node:
            return generations
        power = self._next_power(generations)
        borders = 8 * (max(self._root.level, power) + 5)
        if not self._tables.allow(int(min(work, self._patience)), borders):
            self._collect(power)
            return 0
        landed = self._leap_of(power).go_on(self._tables.squares, self._code)
        self.work += self._tables.work
        if not landed:
            return 0
        self._root, self._leap, self._known, self._fresh = landed, None, None, False
        self._power, self._patience = max(self._power or 0, power + 1), math.inf
        return 1 << power

    def _next_power(self, generations: int) -> int:
        """Taking the lowest bit first, leaps only lengthen, and what is remembered stays useful.

        One long leap is cheapest, but shows no progress. If the first is slow, a shorter is tried.
        """
        lowest = lowest_bit(generations)
        if self._power is None:
            size = int(self._tables.squares.state[NODES]) + lowest
            self._power, self._patience = lowest, min(64 * NODE_WORK * size, 16 * SLICE)
        elif self.work > self._patience:
            self._power, self._patience = self._power // 2, 2 * self._patience
        return min(self._power, lowest)

    def _leap_of(self, power: int) -> Leap:
        """The leap under way, if it is of this length."""
        squares = self._tables.squares
        if self._leap and self._leap.power == power:
            return self._leap
        if self._leap:
            self._leap.abandon(squares)
        if power // SHORT_LEAPS != self._last_power // SHORT_LEAPS:
            forget_short_leaps(squares.nodes[: squares.state[NODES]])
        self._leap, self._last_power = Leap(squares, self._root, power), power
        return self._leap

    def _collect(self, power: int) -> None:
        """Drop all but the present cells. A leap that alone fills the tables must be shorter."""
        if self._fresh:
            if not power:
                raise MemoryError
            self._power = max(power - 3, 0)
        self._load(self.cells())

    def cells(self) -> Cells:
        if self._known is None:
            self._known = self._tables.cells(self._root)
        return self._known

    @property
    def nbytes(self) -> int:
        return self._tables.nbytes
