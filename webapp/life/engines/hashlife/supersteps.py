"""A leap: the whole pattern on its way 2**power generations ahead."""

from ...cells.leaves import LEAF_LEVEL
from ..compiler import inline, kernel
from .node_store import Root
from .nodes import FUTURE, NE, NOTHING, NW, SE, SW, Number, Squares, join, middle
from .recursion import Code, Stack, work_on


class Leap:
    def __init__(self, squares: Squares, root: Root, power: int) -> None:
        node, self._top = _widened(squares, *root, power)
        self._stack, self._level = Stack.of(node, self._top), self._top
        self.power = power

    def go_on(self, squares: Squares, rule: Code) -> Root | None:
        """Work for a slice. If that ends the leap, this is where it lands."""
        self._level = work_on(squares, self._stack, self._level, self.power, rule)
        if self._level <= self._top:
            return None
        node, level = _narrowed(squares, self._stack.answer(), self._top - 1)
        return Root(Number(node), level)

    def abandon(self, squares: Squares) -> None:
        """Futures are marked as known when they are begun, so the unfinished must be unmarked."""
        squares.nodes[self._stack.waiting(self._level), FUTURE] = 0


@kernel
def _widened(squares: Squares, root: Number, level: int, power: int) -> tuple[Number, int]:
    """With a border so wide that nothing can leave the middle half during the leap."""
    while level <= max(power + 1, LEAF_LEVEL + 1) or not _has_border(squares, root):
        root, level = _bordered(squares, root), level + 1
    return _bordered(squares, root), level + 1


@kernel
def _narrowed(squares: Squares, root: Number, level: int) -> tuple[Number, int]:
    while level > LEAF_LEVEL + 1 and _has_border(squares, root):
        root, level = join(squares, middle(squares, root)), level - 1
    return root, level


@kernel
def _bordered(squares: Squares, node: Number) -> Number:
    """The node in the middle of one twice its size."""
    nodes, empty = squares.nodes, NOTHING
    nw = join(squares, (empty, empty, empty, nodes[node, NW]))
    ne = join(squares, (empty, empty, nodes[node, NE], empty))
    sw = join(squares, (empty, nodes[node, SW], empty, empty))
    se = join(squares, (nodes[node, SE], empty, empty, empty))
    return join(squares, (nw, ne, sw, se))


@inline
def _has_border(squares: Squares, node: Number) -> bool:
    """Whether all of the node's cells lie in its middle half."""
    for quadrant in range(4):
        for corner in range(4):
            if corner != SE - quadrant and squares.nodes[squares.nodes[node, quadrant], corner]:
                return False
    return True
