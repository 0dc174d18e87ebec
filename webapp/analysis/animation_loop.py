"""Find one period of a pattern that can be shown as a seamless, looping animation."""

from typing import NamedTuple

from ..life import Board, advance
from ..life.box import Box, Point, enclosing
from .generation_ranges import enclosing_box, generations
from .identify import identify
from .runner import finish

DEFAULT_FRAMES = 100  # the length of an animation that does not loop
MAX_FRAMES = 1000
_GUN_MARGIN = 12  # cells shown round a gun, so that its stream is seen


class Loop(NamedTuple):
    start: Board
    boxes: list[Box]  # the view in each generation of a period, all of one size
    shift: Point = (0, 0)  # how far the view moves in one period

    @property
    def last_generation(self) -> int:
        return self.start.generation + len(self.boxes) - 1

    def box(self, generation: int) -> Box:
        """Return the area to show that many generations after the start."""
        laps, phase = divmod(generation, len(self.boxes))
        return self.boxes[phase].moved(laps * self.shift[0], laps * self.shift[1])


def find_loop(board: Board) -> Loop | None:
    """Return a loop whose view follows a spaceship or stays by a gun, or None if there is none."""
    start = board if board.edges else board.with_cells(board.states.at(0, 0))
    found = finish(identify(start, MAX_FRAMES))
    if not (period := found.lap or found.period) or found.kind in ("puffer", "rake"):
        return None
    if found.engine:
        return Loop(advance(start, found.searched), [found.engine.grown(_GUN_MARGIN)] * period)
    if found.displacement and not start.edges:
        return Loop(start, _tracking(start, period, found.displacement), found.displacement)
    return Loop(start, [enclosing_box(start, period)] * period) if period <= MAX_FRAMES else None


def _tracking(start: Board, period: int, displacement: Point) -> list[Box]:
    """Return a box for each phase, all of one size, that moves evenly with a spaceship."""
    dx, dy = displacement
    path = [(round(n * dx / period), round(n * dy / period)) for n in range(period)]
    phases = zip(generations(start, period), path, strict=True)
    box = enclosing(enclosing_box(phase, 1).moved(-x, -y) for phase, (x, y) in phases)
    return [box.moved(x, y) for x, y in path]
