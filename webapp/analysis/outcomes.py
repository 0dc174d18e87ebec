"""What becomes of two things put together, compared with what each does alone.

Three boards are run side by side: the ground, the guest, and both. The two have met when the
third is no longer the sum of the others. Identify then proves how the third ends, and the
outcome is whatever it holds that they do not, and whatever it lacks.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..life import Board, Outgrown
from ..life.box import Point
from .census import Census, Sighting, cells_after, census, obstacle
from .effort import SECOND, Effort, EffortSpent
from .identify import identify
from .identity import Identity, span_of
from .shapes import Shape, cells_of, clusters, shape_of, wrapped
from .slices import finish
from .walls import unmarked

MAX_GENERATIONS = 10_000  # after the two have met

_NOTHING = Census([], frozenset())
_PROVED = ("still life", "oscillator", "spaceship", "gun", "dies", "settles")
_SLOWEST = 32  # generations a cell. Anything slower is left to Identify, which takes longer.
_SOON = 64  # generations within which an eater has done
_MOST_COMPARED = 20_000  # cells
_MOST_PHASES = 120
_STREAMING = 480  # generations, in which a stream is seen to lengthen
_TO_COMPARE = SECOND // 4  # more effort, for when the search has used it all
_GROUPING = 3  # the effort of putting one cell into its cluster
_NAMING = 30  # the effort of one cell in a census

_Course = tuple[str, Point]  # a kind of spaceship, and its heading


class Outcome(NamedTuple):
    """The kinds down to "cycle" hold for ever; the others say only what was seen by `generation`.

    misses     neither ever changes the other
    eaten      the guest is gone, and the ground is as it would have been
    eats       the guest is unharmed, and the spaceships in `lost` are gone
    removes    the same, but more than spaceships are gone
    recovers   they touch, and then both are as they would have been
    vanish     `lost` is gone, some of it the guest's, and nothing is new
    makes      `made` is new
    stream     more is made for ever
    cycle      they go on reacting, the same way over and over
    clear      they have not met
    so far     `made` is new and nothing else is, but the board has not been proved quiet
    active     something new is still changing
    meets      they meet then, and no more is known
    """

    kind: str
    generation: int
    made: Census = _NOTHING
    lost: Census = _NOTHING  # by the guest or the ground, not counting an endless stream
    is_endless: bool = False  # more is lost for ever, as when a gun's stream is eaten


class _Trio(NamedTuple):
    ground: Board
    guest: Board
    both: Board

    @property
    def generation(self) -> int:
        return self.both.generation

    def at(self, generation: int, effort: Effort) -> "_Trio":
        return _Trio(*(effort.advance(board, generation - board.generation) for board in self))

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


class _Change(NamedTuple):
    trio: _Trio
    made: Census
    lost: Census  # by the ground
    spent: Census  # by the guest

    @property
    def all_lost(self) -> Census:
        lost, spent = self.lost, self.spent
        return Census(spent.sightings + lost.sightings, spent.restless | lost.restless)


def outcome(ground: Board, guest: Board, both: Board, allowed: int) -> Outcome:
    """Find what becomes of the two, with no more than the allowed effort.

    The boards differ only in their cells, and their rule must leave empty space empty.
    """
    effort = Effort(allowed)
    trio = start = _Trio(*map(unmarked, (ground, guest, both)))
    crossing = start.generation + _SLOWEST * (span_of(both) + 8)
    trio = _until(_Trio.have_met, start, crossing, effort)
    if not trio.have_met():
        found = finish(identify(start.both, MAX_GENERATIONS, effort))
        if found.kind not in _PROVED:
            return Outcome("clear", trio.generation)
        end = start.generation + 2 * (found.searched + (found.lap or 0))
        trio = _until(_Trio.have_met, trio, end, effort)
        if not trio.have_met():
            return Outcome("misses" if trio.generation >= end else "clear", trio.generation)
    try:
        return _after_meeting(trio, effort)
    except (EffortSpent, Outgrown):
        return Outcome("meets", trio.generation)


def _until(holds: Callable[[_Trio], bool], trio: _Trio, end: int, effort: Effort) -> _Trio:
    """When it comes to hold; or else the end, or as far as the effort reached."""
    stride, is_closing_in = 1, False
    if holds(trio):
        return trio
    while trio.generation < end:
        try:
            later = trio.at(min(trio.generation + stride, end), effort)
        except (EffortSpent, Outgrown):
            break
        if not holds(later):
            trio, stride = later, stride if is_closing_in else 2 * stride
        elif stride == 1:
            return later
        else:
            stride, is_closing_in = stride // 2, True
    return trio


def _after_meeting(met: _Trio, effort: Effort) -> Outcome:
    # This needs no proof that the rest of the board settles.
    soon = _until(_Trio.is_eaten, met, met.generation + _SOON, effort)
    if soon.is_eaten():
        return Outcome("eaten", soon.generation)
    found = finish(identify(met.both, MAX_GENERATIONS, effort))
    effort = Effort(max(effort.left, 0) + _TO_COMPARE)
    last = met.at(max(met.generation + found.searched, soon.generation), effort)
    if last.is_eaten():
        first = _until(_Trio.is_eaten, soon, last.generation, effort)
        return Outcome("eaten", (first if first.is_eaten() else last).generation)
    if found.kind in _PROVED:
        return _proved(met, last, found, effort)
    change = _change(last, effort)
    kind = "active" if change.made.restless else "so far"
    return Outcome(kind, last.generation, change.made, change.all_lost)


def _proved(met: _Trio, last: _Trio, found: Identity, effort: Effort) -> Outcome:
    period = max([found.period or 1, *(s.orbit.period for s in found.objects.sightings)])
    phases = [last]
    for _ in range(min(period, _MOST_PHASES) - 1):
        phases.append(phases[-1].at(phases[-1].generation + 1, effort))
    change = _calmest(phases, effort)
    now, made, lost, spent = change
    later = _change(now.at(now.generation + period * -(-_STREAMING // period), effort), effort)
    streams = _streams(change.all_lost, later.all_lost)
    generation = found.lifespan or now.generation
    if made.restless:
        kind = "cycle"
    elif found.kind == "gun" and len(later.made.sightings) > len(made.sightings):
        kind = "stream"
    else:
        generation = min(_since(met, change, effort), generation)
        if made.sightings:
            kind = "makes"
        elif spent != _NOTHING:
            kind = "vanish"
        elif lost == _NOTHING:
            kind = "recovers"
        elif _ships(lost) and any(phase.guest.cells - phase.both.cells for phase in phases):
            # Within edges a stream cannot lengthen, but its eater is seen to go on working.
            return Outcome("eats", generation, is_endless=True)
        else:
            kind = "eats" if _are_ships(lost) else "removes"
    gone = [s for s in change.all_lost.sightings if _course(s) not in streams]
    return Outcome(kind, generation, made, change.all_lost._replace(sightings=gone), bool(streams))


def _course(sighting: Sighting) -> _Course:
    return sighting.orbit.signature, sighting.orbit.displacement


def _ships(objects: Census) -> Counter[_Course]:
    return Counter(_course(s) for s in objects.sightings if s.orbit.kind == "spaceship")


def _streams(lost: Census, lost_later: Census) -> set[_Course]:
    """The kinds of spaceship of which ever more are lost."""
    return {course for course, more in (_ships(lost_later) - _ships(lost)).items() if more > 1}


def _are_ships(objects: Census) -> bool:
    return not objects.restless and all(s.orbit.kind == "spaceship" for s in objects.sightings)


def _calmest(phases: list[_Trio], effort: Effort) -> _Change:
    """In a stream an eater is often in the middle of a meal, so it is seen between two."""
    for phase in sorted(phases, key=_Trio.disturbance):
        change = _change(phase, effort)
        if not change.made.restless:
            break
    return change


def _change(trio: _Trio, effort: Effort) -> _Change:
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
        if missing.sightings and _are_ships(missing):
            return _Change(trio, _NOTHING, missing, _NOTHING)
    effort.spend(_GROUPING * sum(board.population for board in trio))
    ground, guest, both = (
        {wrapped(cluster, edges) for cluster in clusters(shape_of(board.cells), near, edges)}
        for board in trio
    )
    made, lost, spent = map(objects, (both - ground - guest, ground - both, guest - both))
    return _Change(trio, without(made, lost, spent), without(lost, made), without(spent, made))


def _since(met: _Trio, change: _Change, effort: Effort) -> int:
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
