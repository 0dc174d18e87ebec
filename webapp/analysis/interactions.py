"""Predict what happens when one pattern is placed beside another, as a glider beside an eater.

Three boards are run side by side: the background, the placed pattern, and both together. The two
have met when the third board is no longer the sum of the others. Identify then proves how the third
ends, and the outcome is whatever it has gained or lost against the other two.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ..life import Board, Outgrown
from ..life.box import Point
from .census import NOTHING, Census
from .effort import SECOND, Effort, EffortSpent
from .identify import identify
from .identify_result import Identity, span_of
from .runner import finish
from .side_by_side import (
    SideBySide,
    are_ships,
    calmest_change,
    change_in,
    complete_since,
    losses_of,
    with_whole_guns,
)
from .walls import without_marks

MAX_GENERATIONS = 10_000  # how long the two are followed after they have met

_PROVED_KINDS = ("still life", "oscillator", "spaceship", "gun", "dies", "settles")
_SLOWEST = 32  # the slowest approach waited for, in generations a cell
_EATING_TIME = 64  # generations within which an eater has done
_MAX_PHASES = 120
_STREAMING = 480  # generations in which a gun's stream is seen to lengthen
_TO_COMPARE = SECOND // 4  # the least extra effort, for when the search has used it all

_ShipKind = tuple[str, Point]  # a spaceship's signature and displacement


class Outcome(NamedTuple):
    """What became of two patterns. The kinds down to "cycle" are proved; the rest are so far.

    misses     neither ever changes the other
    eaten      the placed pattern is gone, and the background is as it would have been
    eats       the placed pattern is unharmed, and the spaceships in `lost` are gone
    removes    the same, but more than spaceships are gone
    recovers   they touch, and then both are as they would have been
    vanish     `lost` is gone, some of it from the placed pattern, and nothing is new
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
    lost: Census = NOTHING  # what either pattern loses, not counting an endless stream
    is_endless: bool = False  # more is lost for ever, as when a gun's stream is eaten


def outcome(background: Board, placed: Board, both: Board, allowed: int) -> Outcome:
    """Find what becomes of the two patterns, using no more than the allowed effort.

    The boards differ only in their cells, and their rule must leave empty space empty.
    """
    effort = Effort(allowed)
    boards = start = SideBySide(*map(without_marks, (background, placed, both)))
    crossing = start.generation + _SLOWEST * (span_of(both) + 8)
    boards = _until(SideBySide.have_met, start, crossing, effort)
    if not boards.have_met():
        found = finish(identify(start.both, MAX_GENERATIONS, effort))
        if found.kind not in _PROVED_KINDS:
            return Outcome("clear", boards.generation)
        end = start.generation + 2 * (found.searched + (found.lap or 0))
        boards = _until(SideBySide.have_met, boards, end, effort)
        if not boards.have_met():
            return Outcome("misses" if boards.generation >= end else "clear", boards.generation)
    try:
        return _after_meeting(boards, effort)
    except (EffortSpent, Outgrown):
        return Outcome("meets", boards.generation)


def _until(
    holds: Callable[[SideBySide], bool], boards: SideBySide, end: int, effort: Effort
) -> SideBySide:
    """Run the boards until the condition holds, the end is reached or the effort is spent."""
    stride, is_closing_in = 1, False
    if holds(boards):
        return boards
    while boards.generation < end:
        try:
            later = boards.at(min(boards.generation + stride, end), effort)
        except (EffortSpent, Outgrown):
            break
        if not holds(later):
            boards, stride = later, stride if is_closing_in else 2 * stride
        elif stride == 1:
            return later
        else:
            stride, is_closing_in = stride // 2, True
    return boards


def _after_meeting(met: SideBySide, effort: Effort) -> Outcome:
    # That the placed pattern is eaten can be seen without proving that the board settles.
    soon = _until(SideBySide.is_eaten, met, met.generation + _EATING_TIME, effort)
    if soon.is_eaten():
        return Outcome("eaten", soon.generation)
    to_compare = max(_TO_COMPARE, effort.left // 2)
    found = finish(identify(met.both, MAX_GENERATIONS, effort))
    effort = Effort(max(effort.left, 0) + to_compare)
    last = met.at(max(met.generation + found.searched, soon.generation), effort)
    if last.is_eaten():
        first = _until(SideBySide.is_eaten, soon, last.generation, effort)
        return Outcome("eaten", (first if first.is_eaten() else last).generation)
    if found.kind in _PROVED_KINDS:
        return _proved(met, last, found, effort)
    change = change_in(last, effort)
    kind = "active" if change.made.unidentified else "so far"
    return Outcome(kind, last.generation, change.made, losses_of(met, change))


def _proved(met: SideBySide, last: SideBySide, found: Identity, effort: Effort) -> Outcome:
    period = max([found.period or 1, *(o.cycle.period for o in found.objects.occurrences)])
    phases = [last]
    for _ in range(min(period, _MAX_PHASES) - 1):
        phases.append(phases[-1].at(phases[-1].generation + 1, effort))
    change = calmest_change(phases, effort)
    now, made, lost, placed_lost = change
    later = change_in(now.at(now.generation + period * -(-_STREAMING // period), effort), effort)
    losses = losses_of(met, with_whole_guns(change))
    streams = set() if losses.unidentified else _streams(losses, later.all_lost)
    generation = found.lifespan or now.generation
    if made.unidentified:
        kind = "cycle"
    elif found.kind == "gun" and len(later.made.occurrences) > len(made.occurrences):
        kind = "stream"
    else:
        generation = min(complete_since(met, change, effort), generation)
        if made.occurrences:
            kind = "makes"
        elif placed_lost != NOTHING or not now.placed.population:
            kind = "vanish"
        elif lost == NOTHING:
            kind = "recovers"
        elif _ships(lost) and any(phase.placed.cells - phase.both.cells for phase in phases):
            # Within edges a stream cannot lengthen, but its eater is seen to go on working.
            return Outcome("eats", generation, is_endless=True)
        else:
            kind = "eats" if are_ships(lost) else "removes"
    gone = [o for o in losses.occurrences if o.kind_and_heading not in streams]
    return Outcome(kind, generation, made, losses._replace(occurrences=gone), bool(streams))


def _ships(objects: Census) -> Counter[_ShipKind]:
    return Counter(o.kind_and_heading for o in objects.occurrences if o.is_spaceship)


def _streams(lost: Census, lost_later: Census) -> set[_ShipKind]:
    """Return the kinds of spaceship of which more and more are lost as time goes on."""
    return {kind for kind, more in (_ships(lost_later) - _ships(lost)).items() if more > 1}
