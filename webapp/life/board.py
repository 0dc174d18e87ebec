"""The Board class: an immutable set of cells with its rule, edges and generation number."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

import numpy as np
from numpy.typing import ArrayLike

from ..messages import Refusal, excerpt
from .box import Box
from .cells import EMPTY, Bitmap, Cells, Grid, capped, from_bitmap, from_planes, highest_state
from .edges import Edges, check_size
from .rules import CONWAY, Rule
from .rules.super_rules import as_history


@dataclass(frozen=True)
class Board:
    """One generation of a game. Without edges it lies on the infinite plane."""

    cells: Cells = EMPTY
    rule: Rule = CONWAY
    edges: Edges | None = None
    generation: int = 0
    # Under a History or Super rule, `cells` are the live cells and `marks` holds each state // 2.
    marks: Cells = EMPTY

    def __post_init__(self) -> None:
        if not isinstance(self.cells, Cells):
            raise TypeError(
                f"A Board's cells must be Cells, not {type(self.cells).__name__}. Use "
                "webapp.life.board.from_matrix for an array or rows, or read_pattern for text."
            )
        if not isinstance(self.rule, Rule):
            raise TypeError(
                f"A Board's rule must be a Rule, not {type(self.rule).__name__}. "
                "Use webapp.life.rules.parse_rule."
            )

    @classmethod
    def of(
        cls, states: Cells, rule: Rule, edges: Edges | None = None, generation: int = 0
    ) -> "Board":
        """Build a board from cells in any states, separating out the marks of a History rule."""
        if not rule.has_marks:
            return cls(states, rule, edges, generation)
        live, *marks = states.planes
        return cls(live, rule, edges, generation, from_planes(marks))

    @cached_property
    def states(self) -> Cells:
        """All cells that are not in state 0, marks included. Use these to edit or draw a board."""
        return from_planes([self.cells, *self.marks.planes]) if self.marks else self.cells

    @property
    def population(self) -> int:
        return self.cells.population

    @cached_property  # a timeline sums the sizes of all its frames on every request
    def nbytes(self) -> int:
        return self.cells.nbytes + self.marks.nbytes

    @property
    def extent(self) -> Box | None:
        """The board's edges, or the pattern's bounding box in directions that have none."""
        if self.edges and not self.edges.is_endless:
            return self.edges.box
        bounds = self.states.bounds
        return self.edges.spanning(bounds or Box(0, 0, 1, 1)) if self.edges else bounds

    def with_cells(self, states: Cells) -> "Board":
        """Return the board with other cells, refusing any that don't fit its edges or rule."""
        if self.edges and states.bounds and not self.edges.box.covers(states.bounds):
            raise Refusal(
                "That does not fit on this %(width)s × %(height)s board. "
                "Enlarge the board or switch to the infinite plane.",
                width=self.edges.width or "∞",
                height=self.edges.height or "∞",
            )
        if (highest := highest_state(states)) >= self.rule.states:
            raise Refusal(
                "There are cells in state %(state)s, but the rule %(rule)s has only "
                "states 0 to %(last)s.",
                state=highest,
                rule=excerpt(self.rule.notation),
                last=self.rule.states - 1,
            )
        return self.of(states, self.rule, self.edges, self.generation)

    def with_rule(self, rule: Rule) -> "Board":
        """Return the board under another rule. States that it lacks become its highest.

        Marks are kept between History and Super rules, as far as the new rule has them.
        """
        rule.check(self.edges)
        if rule.has_marks and self.rule.has_marks:
            states = as_history(self.states) if rule.states < self.rule.states else self.states
            return self.of(states, rule, self.edges, self.generation)
        cells = capped(self.cells, 1 if rule.has_marks else rule.states - 1)
        return Board(cells, rule, self.edges, self.generation)

    def with_edges(self, edges: Edges | None) -> "Board":
        """Return the board with new edges. Cells that stick out are centred, then cropped."""
        self.rule.check(edges)
        states, bounds = self.states, self.states.bounds
        if edges and bounds and not edges.box.covers(bounds):
            states = states.centred(edges.spanning(bounds)) & edges.box
        return self.of(states, self.rule, edges, self.generation)

    def wrapped(self, cells: Cells) -> Cells:
        """Wrap cells that stick out of a torus or tube around to the opposite edge."""
        edges, bounds = self.edges, cells.bounds
        if not (edges and edges.wrap and bounds) or edges.twist or any(edges.shift):
            return cells
        if bounds.width > edges.box.width or bounds.height > edges.box.height:
            return cells
        cells = cells.at(*edges.fold(bounds.x, bounds.y))
        parts = (cells.moved(-dx, -dy) for dx in {0, edges.width} for dy in {0, edges.height})
        return reduce(or_, (part & edges.box for part in parts))

    def neighbour_counts(self, box: Box) -> np.ndarray:
        """Return the number of live neighbours of each cell in the box."""
        around = self.rule.neighbourhood
        return around.counts(self.rule.alive(self.grid(box.grown(around.reach))))

    def next_grid(self, box: Box) -> Grid:
        """Return the state that each cell in the box will have in the next generation."""
        around = self.grid(box.grown(self.rule.neighbourhood.reach))
        return self.rule.program(self.generation).step(around)

    def bitmap(self, box: Box) -> Bitmap:
        """Return the box's live cells as an array, continuing across edges that wrap."""
        return self._across_seams(box, self.cells.bitmap)

    def grid(self, box: Box) -> Grid:
        """Return the states of the box's cells as an array, continuing across edges that wrap."""
        return self._across_seams(box, self.states.grid)

    def _across_seams(self, box: Box, read: Callable[[Box], np.ndarray]) -> np.ndarray:
        whole = read(box)
        if self.edges and self.edges.wrap and not self.edges.box.covers(box):
            for piece, x, y in self.edges.folds(box):
                source = Box.between(*map(int, [x.min(), y.min(), x.max() + 1, y.max() + 1]))
                whole[piece.within(box)] = read(source)[y - source.y, x - source.x]
        return whole


def from_matrix(matrix: ArrayLike) -> Board:
    """Build a board with dead edges, of the same size, from a matrix of 0 and 1."""
    rows = np.asarray(matrix)
    if rows.ndim != 2 or not np.array_equal(rows, bitmap := rows == 1):
        raise ValueError("A matrix must be a list of rows of 0 and 1.")
    height, width = rows.shape
    check_size(width, height)
    return Board(edges=Edges(width, height), cells=from_bitmap(bitmap))
