"""Comparing two patterns that run together with each of them running alone."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from ..life import Board
from .census import Census, Sighting, cells_after, census, obstacle
from .effort import Effort, EffortSpent
from .runner import finish
from .shapes import Shape, cells_of, clusters, shape_of, wrapped

NOTHING = Census([], frozenset())
_MOST_COMPARED = 20_000  # cells
_MOST_IN_WHOLE_CENSUS = 5000  # cells
_GROUPING = 3  # the effort of putting one cell into its cluster
_NAMING = 30  # the effort of one cell in a census


class Trio(NamedTuple):
    ground: Board
    guest: Board
    both: Board

    @property
    def generation(self) -> int:
        return self.both.generation

    def at(self, generation: int, effort: Effort) -> "Trio":
        return Trio(*(effort.advance(board, generation - board.generation) for board in self))

    def have_met(self) -> bool:
        apart = self.ground.population + self.guest.population
        return self.both.population != apart or (
            self.both.cells != self.ground.cells | self.guest.cells
        )

    def is_eaten(self) -> bool:
        return self.both.cells == self.ground.cells

    def disturbance(self) -> int:
        new = self.both.cells - self.ground.cells - self.guest.cells
        return new.population + (self.guest.cells - self.both.cells).population


class Change(NamedTuple):
    trio: Trio
    made: Census
    lost: Census  # by the ground
    spent: Census  # by the guest

    @property
    def all_lost(self) -> Census:
        lost, spent = self.lost, self.spent
        return Census(spent.sightings + lost.sightings, spent.restless | lost.restless)


def change_in(trio: Trio, effort: Effort) -> Change:
    """Only the clusters that differ are taken apart, so the rest may be anything."""
    if any(board.population > _MOST_COMPARED or obstacle(board) for board in trio):
        raise EffortSpent
    near, edges = 2 * trio.both.rule.neighbourhood.reach, trio.both.edges

    def objects(shapes: set[Shape]) -> Census:
        cells = cells_of(frozenset().union(*shapes))
        effort.spend(_NAMING * cells.population)
        return finish(census(replace(trio.both, cells=cells)))

    def without(these: Census, *others: Census) -> Census:
        """An object may only have gained or lost a neighbour."""
        same = {wrapped(s.cells(), edges) for other in others for s in other.sightings}
        kept = [s for s in these.sightings if wrapped(s.cells(), edges) not in same]
        return Census(kept, these.restless)

    if not trio.disturbance():  # however close an eater stands to its gun
        missing = objects({shape_of(trio.ground.cells - trio.both.cells)})
        if missing.sightings and are_ships(missing):
            return Change(trio, NOTHING, missing, NOTHING)
    effort.spend(_GROUPING * sum(board.population for board in trio))
    ground, guest, both = (
        {wrapped(cluster, edges) for cluster in clusters(shape_of(board.cells), near, edges)}
        for board in trio
    )
    made, lost, spent = map(objects, (both - ground - guest, ground - both, guest - both))
    return Change(trio, without(made, lost, spent), without(lost, made), without(spent, made))


def calmest(phases: list[Trio], effort: Effort) -> Change:
    """In a stream an eater is often in the middle of a meal, so it is seen between two."""
    for phase in sorted(phases, key=Trio.disturbance):
        change = change_in(phase, effort)
        if not change.made.restless:
            break
    return change


def complete_since(met: Trio, change: Change, effort: Effort) -> int:
    """The first generation at which the change is complete."""
    now = change.trio.generation

    def is_complete(generation: int) -> bool:
        ground, guest, both = (shape_of(board.cells) for board in met.at(generation, effort))
        made, lost, spent = (
            wrapped(cells_after(objects.sightings, generation - now), met.both.edges)
            for objects in change[1:]
        )
        return both == (ground - lost) | (guest - spent) | made

    return met.generation + bisect_left(range(met.generation, now), True, key=is_complete)


def losses_of(met: Trio, change: Change) -> Census:
    """What is lost, with objects named only if they were there to lose.

    Whatever a changing part would have turned into counts as restless cells. The spaceships
    of a gun need not have been there yet.
    """
    lost, since = change.all_lost, met.generation - change.trio.generation
    before = shape_of(met.ground.cells) | shape_of(met.guest.cells)
    there: list[Sighting] = []
    unmade: list[Sighting] = []
    for s in lost.sightings:
        was_there = s.orbit.is_gun or wrapped(s.cells(since), met.both.edges) <= before
        (there if was_there else unmade).append(s)
    if are_ships(Census(unmade, lost.restless)):
        return lost
    return Census(there, lost.restless | cells_after(unmade, 0))


def with_machines_whole(change: Change) -> Change:
    """A gun is no object without the blocks that outlive it, so look for it in the whole ground."""
    ground, left = change.trio.ground, shape_of(change.trio.both.cells)
    if not change.lost.restless or ground.population > _MOST_IN_WHOLE_CENSUS:
        return change
    whole = finish(census(ground))
    lost = [s for s in whole.sightings if not wrapped(s.cells(), ground.edges) <= left]
    return change._replace(lost=Census(lost, whole.restless - left))


def are_ships(objects: Census) -> bool:
    return not objects.restless and all(s.orbit.kind == "spaceship" for s in objects.sightings)
