"""What the page shows of a circuit: a window, its cells, and the labels that have room."""

from typing import NamedTuple

import numpy as np

from ...circuits import Circuit, Part
from ...circuits.formula import Variable
from ...life import Board
from ...life.box import Box, Point, enclosing
from ...life.cells import Bitmap
from ...viewing.frames import SvgDisplay

_ASPECT = 4, 3
_MARGIN = 24
_CLOSE = 128, 220  # cells across a window in which gliders can be told: the least, and the most
_MOST_DOTS = 560
# The picture's least width in each of the style sheet's layouts, and a label's size, in pixels.
_WIDTHS = {"narrow": 328, "middling": 520, "wide": 720}
_LETTER, _LINE = 9, 16
_GATE_LETTERS = 4
_MOST_LETTERS = 10  # of a name on the board


class Label(NamedTuple):
    place: int
    part: Part
    layout: str  # the narrowest in which it covers no other

    @property
    def name(self) -> str:
        """Return the shortened name of a variable, or nothing for a gate."""
        return _shortened(self.part.node.name) if isinstance(self.part.node, Variable) else ""


class CircuitPicture:
    def __init__(self, circuit: Circuit, chosen: Part | None) -> None:
        self.circuit, self.chosen = circuit, chosen
        self.window = _window(circuit, chosen)
        self.display = SvgDisplay(self.window, _MOST_DOTS, _strokes)
        self.dots, self._level = self.display.window[:2]
        self.dot = 1 << self._level

    def path(self, board: Board) -> str:
        return _strokes(board.cells.bitmap(self.dots, self._level))

    def stream(self, part: Part) -> str:
        return "".join(f"M{x} {y}L{to_x} {to_y}" for (x, y), (to_x, to_y) in part.stream)

    def percentages(self, x: float, y: float) -> dict[str, str]:
        """Give a position in percentages, for labels that keep their size at any scale."""
        left, top, width, height = self.window
        return {"x": f"{(x - left) / width:.2%}", "y": f"{(y - top) / height:.2%}"}

    def labels(self) -> list[Label]:
        """Choose the labels that fit: first the chosen part, then inputs, then gates."""
        inner = self.window.grown(-self.window.width // 40)
        waiting = {i: part for i, part in enumerate(self.circuit.parts) if inner.holds(*part.label)}
        order = sorted(waiting, key=lambda i: (waiting[i] is not self.chosen, _is_gate(waiting[i])))
        labels: list[Label] = []
        for layout, width in _WIDTHS.items():
            zoom = width / self.window.width
            for index in filter(waiting.__contains__, order):
                room = _label_box(waiting[index], zoom)
                if not any((room & _label_box(label.part, zoom)).area for label in labels):
                    labels.append(Label(index, waiting.pop(index), layout))
        return labels


def _strokes(bitmap: Bitmap) -> str:
    """Draw each run of cells relative to the last, so that repeated parts compress well."""
    changes = np.diff(bitmap, axis=1, prepend=False, append=False)
    y, x = np.divmod(np.flatnonzero(changes), changes.shape[1])  # quicker than nonzero in 2D
    steps = np.diff(x, prepend=0)
    runs = np.column_stack([steps[::2], np.diff(y[::2], prepend=0), steps[1::2]])
    return "M0 .5" + "m%d %dh%d" * len(runs) % tuple(runs.ravel().tolist())


def _window(circuit: Circuit, chosen: Part | None) -> Box:
    """Frame the whole circuit or, if it is large, the chosen part and the start of its stream."""
    x, y, width, height = circuit.bounds.grown(circuit.bounds.span // 40 + 2)
    whole = _with_aspect(Box(x, y, width, height + height // 12))  # with room for the lamps
    least, most = _CLOSE
    if not chosen or whole.width <= most:
        return whole
    points = [chosen.label, *(point for segment in chosen.stream for point in segment)]
    around = enclosing(Box(*point, 1, 1) for point in points).grown(_MARGIN)
    near = _box_around(chosen.label, most) & around
    return _box_around(_middle(near), min(max(_with_aspect(near).width, least), most))


def _with_aspect(box: Box) -> Box:
    across, down = _ASPECT
    return _box_around(_middle(box), max(box.width, box.height * across // down))


def _box_around(middle: Point, width: int) -> Box:
    across, down = _ASPECT
    unit = -(-width // across)
    return Box(
        middle[0] - unit * across // 2, middle[1] - unit * down // 2, unit * across, unit * down
    )


def _middle(box: Box) -> Point:
    return box.x + box.width // 2, box.y + box.height // 2


def _shortened(name: str) -> str:
    """Shorten a long name in the middle, because such names often differ only at the end."""
    return name if len(name) <= _MOST_LETTERS else f"{name[: _MOST_LETTERS - 3]}…{name[-2:]}"


def _is_gate(part: Part) -> bool:
    return not isinstance(part.node, Variable)


def _label_box(part: Part, zoom: float) -> Box:
    """Return the pixels that a part's label covers."""
    letters = (
        len(_shortened(part.node.name)) + 2 if isinstance(part.node, Variable) else _GATE_LETTERS
    )
    (x, y), width = part.label, _LETTER * letters + 4
    return Box(round(x * zoom) - width // 2, round(y * zoom), width, _LINE)
