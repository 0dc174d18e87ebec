"""Advance a whole pattern by 2**power generations with HashLife, a slice of work at a time."""

from ...cells.leaves import LEAF_LEVEL
from ..compiler import inline, kernel
from .node_store import Root
from .nodes import EMPTY, NE, NW, RESULT, SE, SW, Number, Tables, centre, join
from .recursion import KernelRule, Stack, compute


class Superstep:
    def __init__(self, tables: Tables, root: Root, power: int) -> None:
        node, self._top = _pad(tables, *root, power)
        self._stack, self._level = Stack.of(node, self._top), self._top
        self.power = power

    def resume(self, tables: Tables, rule: KernelRule) -> Root | None:
        """Work for one slice. Return the new root if the superstep has finished."""
        self._level = compute(tables, self._stack, self._level, self.power, rule)
        if self._level <= self._top:
            return None
        node, level = _trim(tables, self._stack.result(), self._top - 1)
        return Root(Number(node), level)

    def abandon(self, tables: Tables) -> None:
        """Clear the unfinished results, which were tagged as known when they were begun."""
        tables.nodes[self._stack.unfinished(self._level), RESULT] = 0


@kernel
def _pad(tables: Tables, root: Number, level: int, power: int) -> tuple[Number, int]:
    """Pad the root with so much empty space that no cell can leave its centre in this step."""
    while level <= max(power + 1, LEAF_LEVEL + 1) or not _has_border(tables, root):
        root, level = _add_border(tables, root), level + 1
    return _add_border(tables, root), level + 1


@kernel
def _trim(tables: Tables, root: Number, level: int) -> tuple[Number, int]:
    while level > LEAF_LEVEL + 1 and _has_border(tables, root):
        root, level = join(tables, centre(tables, root)), level - 1
    return root, level


@kernel
def _add_border(tables: Tables, node: Number) -> Number:
    """Return a node twice the size, with this one in its centre."""
    nodes, empty = tables.nodes, EMPTY
    nw = join(tables, (empty, empty, empty, nodes[node, NW]))
    ne = join(tables, (empty, empty, nodes[node, NE], empty))
    sw = join(tables, (empty, nodes[node, SW], empty, empty))
    se = join(tables, (nodes[node, SE], empty, empty, empty))
    return join(tables, (nw, ne, sw, se))


@inline
def _has_border(tables: Tables, node: Number) -> bool:
    """Return whether all of the node's live cells lie in its centre, half as wide."""
    for quadrant in range(4):
        for corner in range(4):
            if corner != SE - quadrant and tables.nodes[tables.nodes[node, quadrant], corner]:
                return False
    return True
