"""History rules: a two-state rule runs on the odd states, and the cells keep marks."""

from dataclasses import dataclass

from ...messages import Refusal, excerpt
from ..box import Point
from ..cells import Bitmap, Grid
from . import hensel
from .neighbourhoods import Neighbourhood
from .programs import Program, RuleTree
from .rule import Rule
from .two_state import CONWAY, TwoState

DEAD, ALIVE, WAS_ALIVE, MARKED_ALIVE, MARKED_DEAD, FROM_START, WALL = range(7)

# What each state becomes when the base rule changes it.
_CHANGED = [ALIVE, WAS_ALIVE, ALIVE, MARKED_DEAD, MARKED_ALIVE, MARKED_DEAD, WALL]
_BESIDE_WALL = 512  # among the bits of an arrangement


@dataclass(frozen=True)
class History(Rule):
    base: TwoState

    states = len(_CHANGED)
    has_marks = True
    suffix = "History"

    @classmethod
    def over(cls, base: Rule) -> "History":
        if not isinstance(base, TwoState) or base.alternates:
            raise Refusal(
                "%(family)s needs a rule with two states, a range of 1 and no B0 without S8. "
                "%(rule)s is not one.",
                family=cls.suffix,
                rule=excerpt(base.notation),
            )
        return cls(base)

    @property
    def neighbourhood(self) -> Neighbourhood:  # type: ignore[override]
        return self.base.neighbourhood

    @property
    def transitions(self) -> bytes:
        """Those of the rule that the odd states really obey, which differs from a base with B0."""
        return self.base.phases[0].transitions

    def alive(self, grid: Grid) -> Bitmap:
        alive: Bitmap = grid % 2 == 1
        return alive

    def _program(self, is_odd: bool) -> Program:
        return RuleTree.of(self.states, self._encode_neighbour, self._next_state)

    def _encode_neighbour(self, place: Point, state: int) -> int:
        if state == WALL and self.neighbourhood.holds(place):
            return _BESIDE_WALL
        return hensel.bit(place) * (state % 2)

    def _next_state(self, around: int, state: int) -> int:
        is_alive = state % 2
        if is_alive and around & _BESIDE_WALL:
            return _CHANGED[state]
        lives = self.transitions[around % _BESIDE_WALL | hensel.SELF * is_alive]
        return state if lives == is_alive else _CHANGED[state]

    @property
    def notation(self) -> str:
        return ("Life" if self.base == CONWAY else self.base.notation) + self.suffix

    def __str__(self) -> str:
        """For outside programs, which get the live cells, the rule that those obey."""
        return str(self.base)
