"""The result of Identify, and the functions that build it."""

from dataclasses import dataclass

from ..life import Board
from ..life.box import Box, Point
from ..life.rules import CONWAY, Rule
from .census import LONGEST_PERIOD, NOTHING, Census
from .growth import PowerLaw
from .periodic_objects import MAX_OBJECT_CELLS, Cycle, find_cycle, kind_of
from .periods import periods_a_lap
from .rule_symmetry import heading, speed
from .shapes import bounds, moved, shape_of, unwrapped, wrapped

_LONGEST_NAMED = 10 * LONGEST_PERIOD


@dataclass(frozen=True)
class Identity:
    """What a pattern is, or what becomes of it. Fields that do not apply keep their defaults."""

    # Still life, oscillator, spaceship, gun, puffer, rake, grows, dies, settles or unknown.
    kind: str
    searched: int  # generations
    period: int | None = None
    displacement: Point | None = None
    cycle: Cycle | None = None
    lifespan: int | None = None
    final: Board | None = None  # the board at generation `lifespan`
    had_ended: bool = False  # it had died or settled before the start, so `lifespan` is a bound
    ended_at: int | None = None  # when it did so, if its earlier generations are known
    final_period: int | None = None  # the period of what remains, if that repeats as a whole
    objects: Census = NOTHING  # what remains, or what is emitted in one period
    engine: Box | None = None  # where a gun stands
    lap: int | None = None  # generations for a spaceship to go round a torus and be back in place
    growth: tuple[int, int] | None = None  # for steady growth: cells gained, and in what period
    power_law: PowerLaw | None = None  # the measured rate of growth
    affected_by_edges: bool = False  # on the plane it would have gone otherwise
    rule: Rule = CONWAY
    is_twisted: bool = False  # the edges may rotate or mirror a spaceship
    overlooks_guns: bool = False  # it is unknown, and no gun could be proved on this board
    chaotic_generations: int = 0  # how long an unknown or growing pattern stayed irregular

    @property
    def returns(self) -> bool:
        """Whether the whole pattern comes back, with nothing added."""
        return self.kind in ("still life", "oscillator", "spaceship")

    @property
    def emits(self) -> bool:
        return self.kind in ("gun", "puffer", "rake")

    @property
    def heading(self) -> Point:
        return heading(self.displacement or (0, 0), self.rule)

    @property
    def speed(self) -> str:
        return speed(self.period or 1, self.displacement or (0, 0), self.rule)


def periodic_identity(start: Board, period: int, shift: Point) -> Identity:
    """Build the result for a pattern that returns after `period`, moved by `shift`."""
    edges, cycle, lap = start.edges, None, None
    if 0 < start.population <= MAX_OBJECT_CELLS and span_of(start) < 10**6:
        shape = unwrapped(shape_of(start.cells), edges)
        # It may be a spaceship that only a whole lap could prove: past walls, or twisted seams.
        may_travel = edges and edges.wrap and (edges.twist or start.marks)
        if period <= _LONGEST_NAMED or may_travel:
            cycle = find_cycle(shape, start, min(period, _LONGEST_NAMED))
        if may_travel and cycle and any(cycle.displacement):
            arrived = moved(cycle.phase(period), *bounds(shape)[:2])
            if wrapped(arrived, edges) == wrapped(shape, edges):
                return Identity(
                    cycle.kind, period, cycle.period, cycle.displacement, cycle, lap=period
                )
    if cycle and (cycle.period, cycle.displacement) != (period, shift):
        cycle = None  # it needs its edges or walls, so it has no name on the plane
    if edges and not edges.is_endless and any(shift):
        lap = period * periods_a_lap(shift, edges)
    return Identity(kind_of(period, shift), period, period, shift, cycle, lap=lap)


def settled_identity(searched: int, final: Board, period: int | None, objects: Census) -> Identity:
    """Build the result for a pattern that has stabilised by the board `final`."""
    return Identity(
        "settles",
        searched,
        lifespan=final.generation,
        final=final,
        final_period=period,
        objects=objects,
    )


def span_of(board: Board) -> int:
    return board.cells.bounds.span if board.cells.bounds else 0
