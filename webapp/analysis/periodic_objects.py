"""What a small pattern does when left alone, if it repeats itself."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..caching import memoized
from ..life import Board, advance
from ..life.box import Point
from ..life.rules import Rule
from ..life.rules.two_state import TwoState
from ..life.stepping import abandon
from .generation_ranges import generations
from .periods import displacement
from .rule_symmetry import SQUARE_TRANSFORMS, heading, symmetries
from .shapes import Shape, at_origin, bounds, canonical, cells_of, clusters, moved, shape_of
from .walls import base_rule

MAX_OBJECT_CELLS = 3000  # of one object
_LONGEST_SHOT = 8  # the period of what a gun emits
_MAX_ENCODED = 300_000  # cells over all phases, or the area of one, for an apgcode


@dataclass(frozen=True)
class Cycle:
    """One period of a pattern whose first phase has its corner at 0,0."""

    phases: tuple[Shape, ...]
    rule: Rule
    parity: int  # of the first phase's generation, if the rule alternates
    displacement: Point = (0, 0)
    is_gun: bool = False  # it returns, but with something extra
    is_nameless: bool = False  # it needs the board's edges or walls, or is too large to name

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def kind(self) -> str:
        return "gun" if self.is_gun else kind_of(self.period, self.displacement)

    @property
    def board(self) -> Board:
        """Its first phase, alone on the plane."""
        return Board(cells_of(self.phases[0]), self.rule, generation=self.parity)

    @property
    def heading(self) -> Point:
        return heading(self.displacement, self.rule)

    @property
    def _is_encodable(self) -> bool:
        size = max(sum(map(len, self.phases)), bounds(self.phases[0]).area)
        return not self.is_gun and size <= _MAX_ENCODED

    @cached_property
    def apgcode(self) -> str | None:
        """A code holds neither states nor a generation, and stands for all eight orientations."""
        rule = self.rule
        if self.is_nameless or rule.states > 2 or rule.alternates or not self._is_encodable:
            return None
        if symmetries(rule) != SQUARE_TRANSFORMS:
            return None
        prefixes = {"still life": f"xs{len(self.phases[0])}", "oscillator": f"xp{self.period}"}
        return f"{prefixes.get(self.kind, f'xq{self.period}')}_{canonical(self.phases)}"

    @property
    def catagolue_url(self) -> str | None:
        """Its address on Catagolue, which spells rules by their births and survivals.

        It has no suffix for von Neumann's neighbourhood, but Hensel's letters spell those rules.
        """
        rule = self.rule
        if not (self.apgcode and isinstance(rule, TwoState)) or rule.transitions[0]:
            return None
        if not (counts := TwoState(rule.transitions).counts):
            return None
        spelled = "b{}s{}".format(*counts)
        return f"https://catagolue.hatsya.com/object/{self.apgcode}/{spelled}"

    @cached_property
    def signature(self) -> str:
        """The same for every phase, and every orientation that the rule treats alike."""
        if self.apgcode:
            return self.apgcode
        transforms = symmetries(self.rule)
        phases = self.phases[self.parity :: 2] if self.rule.alternates else self.phases
        if self._is_encodable:
            shape = canonical(phases, transforms)
        elif 0 < len(lasting := frozenset.intersection(*phases)) <= MAX_OBJECT_CELLS:
            shape = canonical(
                [lasting], transforms
            )  # a gun is known by the cells that never change
        else:
            shape = str(hash(self.phases[0]))
        return f"{self.kind} {self.period} {shape}"

    def phase(self, later: int) -> Shape:
        """The cells that many generations later, or earlier."""
        periods, phase = divmod(later, self.period)
        return moved(
            self.phases[phase], periods * self.displacement[0], periods * self.displacement[1]
        )


def kind_of(period: int, displacement: Point) -> str:
    return "spaceship" if any(displacement) else "still life" if period == 1 else "oscillator"


def parity_of(board: Board) -> int:
    return board.generation % 2 if board.rule.alternates else 0


def find_cycle(shape: Shape, board: Board, max_period: int) -> Cycle | None:
    """The orbit of cells from the board, if alone on the plane they return within the horizon."""
    if len(shape) > MAX_OBJECT_CELLS or board.rule.fills_emptiness:
        return None
    return _find_cycle(at_origin(shape), base_rule(board.rule), parity_of(board), max_period)


@memoized(1024)
def _find_cycle(start: Shape, rule: Rule, parity: int, max_period: int) -> Cycle | None:
    first = board = Board(cells_of(start), rule, generation=parity)
    phases = [first.cells]
    try:
        for _ in range(max_period):
            board = advance(board)
            if not 0 < board.population < population_limit(start, rule):
                return None
            shift = displacement(first, board)
            if shift or _is_gun(first, board):
                return Cycle(tuple(map(shape_of, phases)), rule, parity, shift or (0, 0), not shift)
            phases.append(board.cells)
        return None
    finally:
        abandon(board)


def population_limit(shape: Shape, rule: Rule) -> int:
    """The population at which a shape is no longer expected to return."""
    return 8 * len(shape) + 100 * rule.neighbourhood.reach


def _is_gun(gun: Board, board: Board) -> bool:
    """Whether it is back with spaceships besides, and as many follow in each further period."""
    period, gain = board.generation - gun.generation, board.population - gun.population
    if period < 2 or gain <= 0 or parity_of(board) != parity_of(gun) or not _holds(board, gun):
        return False
    shots = clusters(shape_of(board.cells - gun.cells), 2 * board.rule.neighbourhood.reach)
    if not all(_is_spaceship(replace(board, cells=cells_of(shot))) for shot in shots):
        return False
    later = advance(board, 4 * period)
    return later.population == board.population + 4 * gain and _holds(later, gun)


def _is_spaceship(shot: Board) -> bool:
    shifts = (displacement(shot, later) for later in generations(advance(shot), _LONGEST_SHOT))
    return any(next(filter(None, shifts), ()))


def _holds(board: Board, part: Board) -> bool:
    """Whether all the part's cells are there, in the same states."""
    return (board.cells & part.cells) == part.cells
