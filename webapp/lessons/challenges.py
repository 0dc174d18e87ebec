"""Marking a drawing by running it, for the lessons' challenges and for teachers' tasks alike."""

from dataclasses import replace
from enum import StrEnum
from itertools import zip_longest
from typing import Literal, NamedTuple

from ..analysis.cell_fate import Fate, fate
from ..analysis.effort import SECOND, Effort
from ..analysis.identify import identify
from ..analysis.identify_result import Identity
from ..analysis.runner import finish
from ..library.naming import NamedCensus, name_census
from ..life import Board, advance
from ..life.box import Box
from ..life.cells import EMPTY, Cells
from ..messages import Message
from .goals import FREE, GOALS, PREDICT, UNDECIDED

_PATIENCE = 6000  # generations
_EFFORT = 3 * SECOND  # counted and not timed, so that a busy server marks as an idle one does

Condition = Literal["drawn", "changed", "edges", "area", "population", "most", "goal", "cells"]


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNDECIDED = "undecided"  # the drawing could not be followed far enough
    FREE = "free"  # free work has no right answer


class Challenge(NamedTuple):
    goal: str = FREE  # one of GOALS
    number: int = 0  # the goal's N, such as a period
    most_cells: int | None = None  # that may differ from the start
    area: Box | None = None  # outside which no cell may change
    population: int | None = None  # the exact number of live cells required

    @property
    def wording(self) -> Message:
        goal = GOALS[self.goal]
        return Message((goal.wording or goal.label).template, number=self.number)

    @property
    def by_hand(self) -> Message:
        return Message(GOALS[self.goal].by_hand.template, number=self.number)


class Mark(NamedTuple):
    challenge: Challenge
    unmet: Condition | None  # the first condition that the answer fails
    cells: int = 0  # how many the unmet condition is about
    reason: Message | None = None  # why the goal is not met
    identity: Identity | None = None  # if it came to running the drawing
    misses: tuple[Fate, ...] = ()  # of a prediction
    named_census: NamedCensus | None = None  # set by `with_census`

    @property
    def passed(self) -> bool:
        return not self.unmet

    @property
    def verdict(self) -> Verdict:
        if self.passed:
            return Verdict.FREE if self.challenge.goal == FREE else Verdict.RIGHT
        return Verdict.UNDECIDED if self.reason is UNDECIDED else Verdict.WRONG

    @property
    def causes(self) -> frozenset[str]:
        """Return what really happens to the cells that were predicted wrongly.

        "nothing" means that a birth was predicted in a cell that stays empty.
        """
        return frozenset(miss.cause for miss in self.misses)

    def with_census(self) -> "Mark":
        """Name the objects that the drawing leaves, which takes some stepping."""
        found = self.identity
        return self._replace(named_census=name_census(found.objects, found.rule)) if found else self


CHALLENGES = {
    "make-still-life": Challenge("still-life", population=6),
    "make-oscillator": Challenge("oscillator"),
    "make-spaceship": Challenge("spaceship"),
    "make-methuselah": Challenge("keeps-changing", 100, population=5),
}


def mark_drawing(challenge: Challenge, start: Board, drawing: Board) -> Mark:
    """Mark a drawing by running its cells under the start's rule and within the start's edges."""
    board = replace(drawing, edges=start.edges, generation=0).with_rule(start.rule)
    changed = differing(start.states, board.states)
    if not board.cells:
        return Mark(challenge, "drawn")
    if not changed:
        return Mark(challenge, "changed")
    if start.edges and (beyond := changed - start.edges.box):
        return Mark(challenge, "edges", beyond.population)
    if challenge.area and (outside := changed - challenge.area):
        return Mark(challenge, "area", outside.population)
    if challenge.population not in (None, board.population):
        return Mark(challenge, "population", board.population)
    if challenge.most_cells and changed.population > challenge.most_cells:
        return Mark(challenge, "most", changed.population)
    goal = GOALS[challenge.goal]
    generations = challenge.number if goal.ends_at_number else _PATIENCE
    found = finish(identify(board, generations, Effort(_EFFORT)))
    reason = goal.judge(found, challenge.number)
    return Mark(challenge, "goal" if reason else None, reason=reason, identity=found)


def mark_prediction(start: Board, window: Box, guess: Cells) -> Mark:
    wrong = differing(guess, advance(start).cells) & window
    misses = tuple(fate(start, x, y) for x, y in wrong)
    return Mark(Challenge(PREDICT), "cells" if misses else None, len(misses), misses=misses)


def differing(one: Cells, other: Cells) -> Cells:
    """Return the cells whose states differ between two boards."""
    places = EMPTY
    for ours, theirs in zip_longest(one.planes, other.planes, fillvalue=EMPTY):
        places |= (ours - theirs) | (theirs - ours)
    return places
