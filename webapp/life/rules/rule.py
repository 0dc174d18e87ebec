"""What every family of rules provides."""

from abc import ABC, abstractmethod

from ...caching import memoized
from ...messages import Refusal, excerpt
from ..cells import Bitmap, Grid
from ..edges import Edges
from .neighbourhoods import Neighbourhood
from .programs import Program

MAX_STATES = 256


class Rule(ABC):
    """An immutable value."""

    states: int
    neighbourhood: Neighbourhood

    has_marks = False  # even states are dead cells with a mark, as in LifeHistory
    has_fading = False  # the states above 1 are stages of dying, as in Generations

    @property
    def has_life(self) -> bool:
        """Whether a cell is alive or dead, whatever else it is. In WireWorld it is neither."""
        return self.states == 2 or self.has_marks or self.has_fading

    @property
    def alternates(self) -> bool:
        """Whether odd and even generations have programs of their own."""
        return False

    @property
    def fills_emptiness(self) -> bool:
        """Whether cells can appear where there are none."""
        return False

    def alive(self, grid: Grid) -> Bitmap:
        """The cells that count as live neighbours."""
        alive: Bitmap = grid == 1
        return alive

    def check(self, edges: Edges | None) -> None:  # noqa: B027
        """Refuse edges that the rule cannot run within."""

    def program(self, generation: int = 0) -> Program:
        """How to make the generation after this one."""
        return _program(self, self.alternates and generation % 2 == 1)

    @abstractmethod
    def _program(self, is_odd: bool) -> Program: ...

    @property
    @abstractmethod
    def notation(self) -> str:
        """What Golly calls it."""

    def __str__(self) -> str:
        return self.notation


@memoized(64)
def _program(rule: Rule, is_odd: bool) -> Program:
    return rule._program(is_odd)


def check_states(text: str, states: int) -> None:
    if not 2 <= states <= MAX_STATES:
        raise Refusal(
            "The number of states in the rule %(rule)s must be from 2 to %(most)s.",
            rule=excerpt(text),
            most=MAX_STATES,
        )


def is_slanted(rule: Rule) -> bool:
    """Whether each row is drawn half a cell left of the one above, so that six cells touch."""
    return rule.neighbourhood.shape == "hexagonal"
