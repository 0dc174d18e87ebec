"""Golly's Super rules: History's seven states, and nineteen more for colouring and labelling.

Live cells pass their colour on to the cells that they give birth to. Labels are dead cells that
change when something touches them.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..box import Point
from ..cells import EMPTY, Cells, in_state, painted
from . import hensel
from .history import ALIVE, DEAD, MARKED_ALIVE, MARKED_DEAD, WALL, WAS_ALIVE, History
from .programs import TREE_ORDER, Program, RuleTree

STATES = 26
# A pattern that crosses a line of these marks stops leaving a trail.
BOUNDARY_ALIVE, BOUNDARY_DEAD = 7, 8
TRAILING = frozenset({9, 11})  # live colours, each of which leaves the next state as its trail
TRAILLESS = frozenset(range(13, STATES, 2))  # live colours that leave nothing
LABELS = frozenset(range(14, STATES, 2))
# The dead states that a wall turns to 0, even where a cell would have been born.
ERASED_BY_WALLS = LABELS | {BOUNDARY_DEAD}

_AFTER_DEATH = {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
_BORN_ON_MARK = {MARKED_DEAD: MARKED_ALIVE, BOUNDARY_DEAD: BOUNDARY_ALIVE}
_LIVE = frozenset(range(1, STATES, 2))
# For each label, the neighbouring states that change it, and the state that it then becomes.
_LABEL_CHANGES = {
    16: (_LIVE | {14}, 14),
    18: (frozenset({22}), 22),
    20: (frozenset({18}), 18),
    22: (frozenset({20}), 20),
    24: (_LIVE | {14, 18}, 18),
}
_VANISHING = 14
_RELEVANT_STATES = _LIVE.union([WALL], *(causes for causes, _ in _LABEL_CHANGES.values()))

# Neighbours are summarised in one number: nine bits for their arrangement, then a bit per state.
_ARRANGEMENTS = 512


@dataclass(frozen=True)
class Super(History):
    states = STATES
    suffix = "Super"

    def _program(self, is_odd: bool) -> Program:
        return RuleTree.of(self.states, self._encode_neighbour, self._next_state, self._simplified)

    def _encode_neighbour(self, place: Point, state: int) -> int:
        if state not in _RELEVANT_STATES or not self.neighbourhood.holds(place):
            return 0
        return _ARRANGEMENTS << state | hensel.bit(place) * (state % 2)

    def _next_state(self, around: int, state: int) -> int:
        states, arrangement = divmod(around, _ARRANGEMENTS)
        lives = self.transitions[arrangement | hensel.SELF * (state % 2)]
        return _apply_super(state, bool(lives), _as_set(states))

    def _simplified(self, place: Point, summaries: np.ndarray) -> np.ndarray:
        """Merge neighbour summaries that have the same effect, or there would be millions."""
        states, arrangements = np.divmod(summaries, _ARRANGEMENTS)
        different, which = np.unique(states, return_inverse=True)
        states = np.array(list(map(_canonical_states, different.tolist())))[which]
        if place == TREE_ORDER[-2]:  # the last neighbour, so only birth and survival matter now
            transitions = [
                (self.transitions[n], self.transitions[n | hensel.SELF])
                for n in range(_ARRANGEMENTS)
            ]
            arrangements = np.array(list(map(transitions.index, transitions)))[arrangements]
        simplified: np.ndarray = states.reshape(summaries.shape) * _ARRANGEMENTS + arrangements
        return simplified


def _apply_super(state: int, lives: bool, around: frozenset[int]) -> int:
    """Return a cell's next state, given the base rule's verdict and its neighbours' states."""
    if state == WALL:
        return WALL
    if WALL in around and state in ERASED_BY_WALLS | {BOUNDARY_ALIVE}:
        return DEAD
    if state in _LIVE:
        return state if lives and WALL not in around else _AFTER_DEATH.get(state, DEAD)
    if lives:
        return _BORN_ON_MARK.get(state) or _newborn_state(around & _LIVE)
    causes, touched = _LABEL_CHANGES.get(state, (frozenset(), state))
    return DEAD if state == _VANISHING else touched if around & causes else state


def _newborn_state(parents: frozenset[int]) -> int:
    """Return the state of a cell that is born beside live cells in these states."""
    for colours, mark in ((TRAILLESS, MARKED_ALIVE), (TRAILING, BOUNDARY_ALIVE)):
        if len(others := parents - {mark}) == 1 and others <= colours:
            return min(others)
    return min(TRAILLESS) if parents and parents <= TRAILLESS | {BOUNDARY_ALIVE} else ALIVE


@cache
def _canonical_states(states: int) -> int:
    """Reduce a bit mask of neighbours' states to a standard one that has the same effect."""
    around = _as_set(states)
    parents = around & _LIVE
    if len(parents) > 1 and parents <= TRAILLESS | {BOUNDARY_ALIVE}:
        parents = frozenset({BOUNDARY_ALIVE, min(TRAILLESS)})
    elif len(parents) > 1 and _newborn_state(parents) == ALIVE:
        parents = frozenset({ALIVE})
    return sum(1 << state for state in parents | ({WALL} if WALL in around else around - _LIVE))


@cache
def _as_set(states: int) -> frozenset[int]:
    return frozenset(state for state in range(STATES) if states >> state & 1)


def as_history(states: Cells) -> Cells:
    """Convert Super states to the nearest History states, as Golly does."""
    nearest = {BOUNDARY_ALIVE: MARKED_ALIVE, BOUNDARY_DEAD: MARKED_DEAD}
    nearest |= dict.fromkeys(TRAILING | TRAILLESS, ALIVE)
    nearest |= {colour + 1: WAS_ALIVE for colour in TRAILING}
    converted = EMPTY
    for state in set(range(1, STATES)) - LABELS:
        converted |= painted(in_state(states, state), nearest.get(state, state))
    return converted
