"""Find the circuit that a URL names, and cache it with its truth table."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from flask import abort, request

from ...caching import Cache
from ...circuits import Circuit, build
from ...circuits.examples import EXAMPLES, Example
from ...circuits.formula import Formula, Gate, nodes, read
from ...messages import Message

_USUAL = EXAMPLES["veto"]
_PART_BYTES, _ROW_BYTES = 20_000, 500

TruthTable = dict[str, str]  # the lamps for each row of switches, both as ``01``

_circuits: Cache["SelectedCircuit"] = Cache(
    32 << 20, 3600, lambda it: _PART_BYTES * len(it.circuit.parts)
)
_tables: Cache[TruthTable] = Cache(4 << 20, 3600, lambda table: _ROW_BYTES * len(table))


class SelectedCircuit(NamedTuple):
    texts: tuple[str, ...]  # one for each lamp
    trees: tuple[Formula, ...]
    circuit: Circuit
    example: Example | None
    output: str  # its name, if the formula gives one
    notes: list[Message]

    @property
    def query(self) -> dict[str, str]:
        return query(self.texts)

    @property
    def addends(self) -> tuple[tuple[str, ...], ...]:
        return self.example.addends if self.example else ()

    @property
    def variables(self) -> tuple[str, ...]:
        """List the variables in switch order. An adder's inputs come highest bit first."""
        return tuple(chain(*self.addends)) or self.circuit.variables

    def values(self, row: str) -> dict[str, int]:
        """Return each switch's value in a row such as ``01``."""
        return dict(zip(self.variables, map(int, row), strict=True))

    def lamp_value(self, lamp: int) -> int:
        """Return what a lamp counts for in an adder's binary sum."""
        return 1 << (len(self.trees) - 1 - lamp)

    def place(self, node: Formula) -> int:
        """Return a node's index among the parts. Nodes may be equal, so it goes by identity."""
        return next(index for index, part in enumerate(self.circuit.parts) if part.node is node)

    def source(self, node: Formula) -> str:
        """Return the text that was typed for a node."""
        pairs = zip(self.texts, self.trees, strict=True)
        text = next(text for text, tree in pairs if any(each is node for each in nodes(tree)))
        return text[slice(*node.span)]

    def table(self) -> TruthTable:
        table = _tables.get(self.texts) or dict(sorted(self._rows()))
        _tables.put(self.texts, table)
        return table

    def _rows(self) -> Iterator[tuple[str, str]]:
        order = [self.circuit.variables.index(name) for name in self.variables]
        for row, lamps in self.circuit.table().items():
            yield bits(row[index] for index in order), bits(lamps)


def from_request() -> SelectedCircuit:
    """Build the circuit that the query names. Raises `Mistake` if its formula cannot be read."""
    if "formula" in request.args:
        texts: tuple[str, ...] = (request.args["formula"],)
    elif id := request.args.get("example"):
        texts = (EXAMPLES.get(id) or abort(404)).formulas
    else:
        texts = _USUAL.formulas
    selected = _circuits.get(texts) or _build(texts)
    _circuits.put(texts, selected)
    return selected


def _build(texts: tuple[str, ...]) -> SelectedCircuit:
    readings = list(map(read, texts))
    trees = tuple(reading.tree for reading in readings)
    example = next((each for each in EXAMPLES.values() if each.formulas == texts), None)
    return SelectedCircuit(
        texts, trees, build(trees), example, readings[0].output, readings[0].notes
    )


def query(texts: tuple[str, ...]) -> dict[str, str]:
    """Return the query that `from_request` reads. Only an example can have several lamps."""
    if len(texts) == 1:
        return {"formula": texts[0]}
    return {"example": next(id for id, each in EXAMPLES.items() if each.formulas == texts)}


def trunk(tree: Formula) -> list[Formula]:
    """Return the gates of a chain such as ``a or b or c or d``, innermost first.

    Without three or more chained gates of one binary operator at the root, return `[tree]`.
    """
    gates, node = [], tree
    while isinstance(node, Gate) and isinstance(tree, Gate) and node.operator == tree.operator:
        gates.append(node)
        node = node.operands[0]
    return [*reversed(gates)] if len(gates) > 2 and gates[0].operator != "not" else [tree]


def bits(values: Iterable[int]) -> str:
    return "".join(f"{value:d}" for value in values)
