"""What becomes of two things put together, compared with what each does alone.

Three boards are run side by side: the ground, the guest, and both. The two have met when the
third is no longer the sum of the others. Identify then proves how the third ends, and the
outcome is whatever it holds that they do not, and whatever it lacks.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ..life import Board, Outgrown
from ..life.box import Point
from .census import Census, Sighting
from .comparison import (
    NOTHING,
    Trio,
    are_ships,
    calmest,
    change_in,
    complete_since,
    losses_of,
    with_machines_whole,
)
from .effort import SECOND, Effort, EffortSpent
from .identify import identify
from .identity import Identity, span_of
from .runner import finish
from .walls import unmarked

MAX_GENERATIONS = 10_000  # after the two have met

_PROVED = ("still life", "oscillator", "spaceship", "gun", "dies", "settles")
_SLOWEST = 32  # generations a cell. Anything slower is left to Identify, which takes longer.
_SOON = 64  # generations within which an eater has done
_MOST_PHASES = 120
_STREAMING = 480  # generations, in which a stream is seen to lengthen
_TO_COMPARE = SECOND // 4  # the least extra effort, for when the search has used it all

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
    made: Census = NOTHING
    lost: Census = NOTHING  # by the guest or the ground, not counting an endless stream
    is_endless: bool = False  # more is lost for ever, as when a gun's stream is eaten


def outcome(ground: Board, guest: Board, both: Board, allowed: int) -> Outcome:
    """Find what becomes of the two, with no more than the allowed effort.

    The boards differ only in their cells, and their rule must leave empty space empty.
    """
    effort = Effort(allowed)
    trio = start = Trio(*map(unmarked, (ground, guest, both)))
    crossing = start.generation + _SLOWEST * (span_of(both) + 8)
    trio = _until(Trio.have_met, start, crossing, effort)
    if not trio.have_met():
        found = finish(identify(start.both, MAX_GENERATIONS, effort))
        if found.kind not in _PROVED:
            return Outcome("clear", trio.generation)
        end = start.generation + 2 * (found.searched + (found.lap or 0))
        trio = _until(Trio.have_met, trio, end, effort)
        if not trio.have_met():
            return Outcome("misses" if trio.generation >= end else "clear", trio.generation)
    try:
        return _after_meeting(trio, effort)
    except (EffortSpent, Outgrown):
        return Outcome("meets", trio.generation)


def _until(holds: Callable[[Trio], bool], trio: Trio, end: int, effort: Effort) -> Trio:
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


def _after_meeting(met: Trio, effort: Effort) -> Outcome:
    # This needs no proof that the rest of the board settles.
    soon = _until(Trio.is_eaten, met, met.generation + _SOON, effort)
    if soon.is_eaten():
        return Outcome("eaten", soon.generation)
    to_compare = max(_TO_COMPARE, effort.left // 2)
    found = finish(identify(met.both, MAX_GENERATIONS, effort))
    effort = Effort(max(effort.left, 0) + to_compare)
    last = met.at(max(met.generation + found.searched, soon.generation), effort)
    if last.is_eaten():
        first = _until(Trio.is_eaten, soon, last.generation, effort)
        return Outcome("eaten", (first if first.is_eaten() else last).generation)
    if found.kind in _PROVED:
        return _proved(met, last, found, effort)
    change = change_in(last, effort)
    kind = "active" if change.made.restless else "so far"
    return Outcome(kind, last.generation, change.made, losses_of(met, change))


def _proved(met: Trio, last: Trio, found: Identity, effort: Effort) -> Outcome:
    period = max([found.period or 1, *(s.orbit.period for s in found.objects.sightings)])
    phases = [last]
    for _ in range(min(period, _MOST_PHASES) - 1):
        phases.append(phases[-1].at(phases[-1].generation + 1, effort))
    change = calmest(phases, effort)
    now, made, lost, spent = change
    later = change_in(now.at(now.generation + period * -(-_STREAMING // period), effort), effort)
    losses = losses_of(met, with_machines_whole(change))
    streams = set() if losses.restless else _streams(losses, later.all_lost)
    generation = found.lifespan or now.generation
    if made.restless:
        kind = "cycle"
    elif found.kind == "gun" and len(later.made.sightings) > len(made.sightings):
        kind = "stream"
    else:
        generation = min(complete_since(met, change, effort), generation)
        if made.sightings:
            kind = "makes"
        elif spent != NOTHING or not now.guest.population:
            kind = "vanish"
        elif lost == NOTHING:
            kind = "recovers"
        elif _ships(lost) and any(phase.guest.cells - phase.both.cells for phase in phases):
            # Within edges a stream cannot lengthen, but its eater is seen to go on working.
            return Outcome("eats", generation, is_endless=True)
        else:
            kind = "eats" if are_ships(lost) else "removes"
    gone = [s for s in losses.sightings if _course(s) not in streams]
    return Outcome(kind, generation, made, losses._replace(sightings=gone), bool(streams))


def _course(sighting: Sighting) -> _Course:
    return sighting.orbit.signature, sighting.orbit.displacement


def _ships(objects: Census) -> Counter[_Course]:
    return Counter(_course(s) for s in objects.sightings if s.orbit.kind == "spaceship")


def _streams(lost: Census, lost_later: Census) -> set[_Course]:
    """The kinds of spaceship of which ever more are lost."""
    return {course for course, more in (_ships(lost_later) - _ships(lost)).items() if more > 1}
