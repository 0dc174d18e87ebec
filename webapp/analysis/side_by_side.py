"""Compare two patterns that run together with each of them running alone."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from ..life import Board
from .census import NOTHING, Census, Occurrence, cells_after, census, census_refusal
from .effort import Effort, EffortSpent
from .runner import finish
from .shapes import Shape, cells_of, clusters, shape_of, wrapped

_MAX_COMPARED = 20_000  # cells
_MAX_IN_WHOLE_CENSUS = 5000  # cells
_GROUPING = 3  # the effort of putting one cell into its cluster
_NAMING = 30  # the effort of taking one cell through a census


class SideBySide(NamedTuple):
    """The background alone, the placed pattern alone, and both together, at one generation."""

    background: Board
    placed: Board
    both: Board

    @property
    def generation(self) -> int:
        return self.both.generation

    def at(self, generation: int, effort: Effort) -> "SideBySide":
        return SideBySide(*(effort.advance(board, generation - board.generation) for board in self))

    def have_met(self) -> bool:
        apart = self.background.population + self.placed.population
        return self.both.population != apart or (
            self.both.cells != self.background.cells | self.placed.cells
        )

    def is_eaten(self) -> bool:
        return self.both.cells == self.background.cells

    def disturbance(self) -> int:
        new = self.both.cells - self.background.cells - self.placed.cells
        return new.population + (self.placed.cells - self.both.cells).population


class Change(NamedTuple):
    """The objects that are gained and lost because the two patterns run together."""

    boards: SideBySide
    made: Census
    lost: Census  # what the background loses
    placed_lost: Census  # what the placed pattern loses

    @property
    def all_lost(self) -> Census:
        one, other = self.placed_lost, self.lost
        return Census(one.occurrences + other.occurrences, one.unidentified | other.unidentified)


def change_in(boards: SideBySide, effort: Effort) -> Change:
    """Compare the boards. Only clusters that differ get a census, so the rest may be chaotic."""
    if any(board.population > _MAX_COMPARED or census_refusal(board) for board in boards):
        raise EffortSpent
    near, edges = 2 * boards.both.rule.neighbourhood.reach, boards.both.edges

    def objects(shapes: set[Shape]) -> Census:
        cells = cells_of(frozenset().union(*shapes))
        effort.spend(_NAMING * cells.population)
        return finish(census(replace(boards.both, cells=cells)))

    def without(these: Census, *others: Census) -> Census:
        """Drop the objects that are also in the others, and only gained or lost a neighbour."""
        same = {wrapped(o.cells(), edges) for other in others for o in other.occurrences}
        kept = [o for o in these.occurrences if wrapped(o.cells(), edges) not in same]
        return Census(kept, these.unidentified)

    if not boards.disturbance():  # this works however close an eater stands to its gun
        missing = objects({shape_of(boards.background.cells - boards.both.cells)})
        if missing.occurrences and are_ships(missing):
            return Change(boards, NOTHING, missing, NOTHING)
    effort.spend(_GROUPING * sum(board.population for board in boards))
    background, placed, both = (
        {wrapped(cluster, edges) for cluster in clusters(shape_of(board.cells), near, edges)}
        for board in boards
    )
    made, lost, gone = map(objects, (both - background - placed, background - both, placed - both))
    return Change(boards, without(made, lost, gone), without(lost, made), without(gone, made))


def calmest_change(phases: list[SideBySide], effort: Effort) -> Change:
    """Compare the boards in the least disturbed phase, such as between two gliders of a stream."""
    for phase in sorted(phases, key=SideBySide.disturbance):
        change = change_in(phase, effort)
        if not change.made.unidentified:
            break
    return change


def complete_since(met: SideBySide, change: Change, effort: Effort) -> int:
    """Find by bisection the first generation at which the change is complete."""
    now = change.boards.generation

    def is_complete(generation: int) -> bool:
        background, placed, both = (shape_of(board.cells) for board in met.at(generation, effort))
        made, lost, placed_lost = (
            wrapped(cells_after(objects.occurrences, generation - now), met.both.edges)
            for objects in change[1:]
        )
        return both == (background - lost) | (placed - placed_lost) | made

    return met.generation + bisect_left(range(met.generation, now), True, key=is_complete)


def losses_of(met: SideBySide, change: Change) -> Census:
    """Return what is lost, naming only the objects that existed when the patterns met.

    Whatever a chaotic part would have turned into counts as unidentified cells. The spaceships of a
    gun need not have existed yet.
    """
    lost, since = change.all_lost, met.generation - change.boards.generation
    before = shape_of(met.background.cells) | shape_of(met.placed.cells)
    there: list[Occurrence] = []
    unmade: list[Occurrence] = []
    for o in lost.occurrences:
        was_there = o.cycle.is_gun or wrapped(o.cells(since), met.both.edges) <= before
        (there if was_there else unmade).append(o)
    if are_ships(Census(unmade, lost.unidentified)):
        return lost
    return Census(there, lost.unidentified | cells_after(unmade, 0))


def with_whole_guns(change: Change) -> Change:
    """Name a destroyed gun from a census of the whole background, as its blocks may survive."""
    background, left = change.boards.background, shape_of(change.boards.both.cells)
    if not change.lost.unidentified or background.population > _MAX_IN_WHOLE_CENSUS:
        return change
    whole = finish(census(background))
    lost = [o for o in whole.occurrences if not wrapped(o.cells(), background.edges) <= left]
    return change._replace(lost=Census(lost, whole.unidentified - left))


def are_ships(objects: Census) -> bool:
    return not objects.unidentified and all(o.is_spaceship for o in objects.occurrences)
