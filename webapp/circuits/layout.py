"""Lay out a circuit's pieces, each as close to the next as their outlines allow."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .formula import Formula
from .pieces import ORIGIN, STEP, Piece, Port

_MARGIN = 2  # empty cells round a piece
_HALF_LANE = 4  # along a row, from the middle of a lane to the edge of its margin
_LEAD = _HALF_LANE + 1  # two lanes are clear of each other this many steps before they cross
_RUN_OUT = 6  # steps from a crossing to the eater of what is left over


class Lane(NamedTuple):
    start: Port
    steps: int
    node: Formula | None = None  # the node whose value the lane carries


@dataclass(frozen=True)
class Assembly:
    """A machine whose output begins at `ORIGIN`, and has a clear lane from there on."""

    pieces: tuple[Piece, ...] = ()
    lanes: tuple[Lane, ...] = ()
    ready: int = 0  # the generation from which the output is right where it begins
    node: Formula | None = None  # the node whose value the output carries

    def __or__(self, other: "Assembly") -> "Assembly":
        ready = max(self.ready, other.ready)
        return Assembly(self.pieces + other.pieces, self.lanes + other.lanes, ready)

    def placed(self, port: Port) -> "Assembly":
        """Move, mirror and retime the assembly, so that what was at `ORIGIN` is at the port."""
        pieces = (Piece(kind, port.place(at), switch) for kind, at, switch in self.pieces)
        lanes = (Lane(port.place(start), steps, node) for start, steps, node in self.lanes)
        return replace(self, pieces=tuple(pieces), lanes=tuple(lanes))

    def led_to(self, port: Port, steps: int) -> "Assembly":
        """Place the assembly so that its output reaches the port after that many steps."""
        output = Assembly(lanes=(Lane(ORIGIN, steps, self.node),), ready=self.ready + STEP * steps)
        return (self | output).placed(port.ahead(-steps))

    def later(self, generations: int) -> "Assembly":
        return replace(self, ready=self.ready + generations)

    @cached_property
    def depth(self) -> int:
        """The steps that the output takes to get below every piece."""
        return max(piece.box.bottom for piece in self.pieces) + _MARGIN

    @cached_property
    def outline(self) -> np.ndarray:
        """The last column in use in each row, from `depth` upwards."""
        boxes = [piece.box.grown(_MARGIN) for piece in self.pieces]
        top = min(box.y for box in boxes)
        columns = np.full(self.depth + 1 - top, -np.inf)

        def reach(y: int, xs: np.ndarray) -> None:
            rows = columns[y - top : y - top + len(xs)]
            np.maximum(rows, xs, out=rows)

        for box in boxes:
            reach(box.y, np.full(box.height, box.right - 1))
        for start, steps, _ in (*self.lanes, Lane(ORIGIN, self.depth)):
            reach(start.y, start.x + start.heading * np.arange(steps + 1) + _HALF_LANE)
        return columns[::-1]

    def outline_from(self, steps: int) -> np.ndarray:
        """Return the outline as seen from that far along the output, from `_LEAD` rows up."""
        lane = np.arange(steps - _LEAD, self.depth, -1) + _HALF_LANE
        return np.concatenate([lane - steps, self.outline - steps])


def eater_for(port: Port) -> Assembly:
    """Return an eater for the stream that passes through the port."""
    return Assembly((Piece("eater", port.ahead(_RUN_OUT)),), (Lane(port, _RUN_OUT),))


def cross(one: Assembly, port: Port, other: Assembly, other_port: Port) -> Assembly:
    """Place two assemblies so that their streams reach a crossing's ports from either side."""
    steps, other_steps = _distances(one, other)
    return one.led_to(port, steps) | other.led_to(other_port, other_steps)


def _distances(one: Assembly, other: Assembly) -> tuple[int, int]:
    """Choose how far back along its lane each assembly stands, for a small and quick circuit."""

    def clear(stagger: int) -> tuple[int, int]:
        steps = one.depth + _LEAD + max(stagger, 0)
        other_steps = other.depth + _LEAD + max(-stagger, 0)
        left, right = one.outline_from(steps), other.outline_from(other_steps)
        rows = min(len(left), len(right))
        overlap = (left[:rows] + right[:rows]).max()
        back = int(max(overlap // 2 + 1, 0))  # a step back by both parts them by two columns
        return steps + back, other_steps + back

    def cost(distances: tuple[int, int]) -> int:
        steps, other_steps = distances
        ready = max(one.ready + STEP * steps, other.ready + STEP * other_steps)
        return ready + STEP * (steps + other_steps)

    most = min(len(one.outline), len(other.outline))  # enough to put one wholly below the other
    return min(map(clear, range(-most, most + 1)), key=cost)
