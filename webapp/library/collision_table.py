"""A table of collisions, with the library's names for the objects that each one leaves."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from ..analysis.collisions import (
    MAX_CELLS,
    MAX_PERIOD,
    MAX_SPAN,
    Collision,
    collisions,
    product_of,
)
from ..analysis.periodic_objects import Cycle
from ..analysis.runner import Steps
from ..life import Board
from .entries import Entry
from .naming import Group, name_census

Value = TypeVar("Value")

KINDS = ("spaceship", "still life", "oscillator")


def is_collidable(entry: Entry) -> bool:
    return (
        entry.kind in KINDS
        and (entry.population or 0) <= MAX_CELLS
        and (entry.period or 1) <= MAX_PERIOD
        and max(entry.size or [0]) <= MAX_SPAN
    )


class CollisionResult(NamedTuple):
    """What a collision leaves."""

    board: Board
    groups: list[Group] | None  # None if it was not seen to settle

    @property
    def id(self) -> str:
        """Return an id that is the same for the same objects, wherever they lie."""
        if not self.groups:
            return "unsettled" if self.groups is None else "nothing"
        return _digest(sorted((g.cycle.signature, len(g.occurrences)) for g in self.groups))

    @property
    def contents(self) -> dict[str, Group]:
        return {_digest(group.cycle.signature): group for group in self.groups or ()}

    def matches(self, wanted: str) -> bool:
        return wanted in ("", self.id, *self.contents)


Results = dict[str, CollisionResult | None]  # by the collision's key; None for a miss


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=6).hexdigest()


class TableCell(NamedTuple):
    collision: Collision
    result: CollisionResult
    is_duplicate: bool


class Sheet(NamedTuple):
    """The collisions for one orientation of the second object."""

    lanes: list[int]
    timings: list[int]
    squares: dict[tuple[int, int], TableCell]


class CollisionTable:
    """Every collision of two objects at one angle, and the results computed so far.

    Several requests may fill it at once. At worst, they compute the same collision.
    """

    def __init__(self, first: Cycle, seconds: list[Cycle]) -> None:
        self.rule = first.rule
        self.collisions = collisions(first, seconds)
        self._distinct: dict[str, Collision] = {}
        for collision in self.collisions:
            self._distinct.setdefault(collision.key, collision)
        self._results: Results = {}

    @property
    def progress(self) -> tuple[int, int]:
        return len(self._results), len(self._distinct)

    @property
    def results(self) -> list[CollisionResult]:
        """Return a result for each distinct collision that has been computed and is not a miss."""
        return [result for result in list(self._results.values()) if result]

    def add(self, results: Results) -> None:
        """Take in results that were computed earlier, perhaps by another process."""
        self._results.update(results)

    def fill(self) -> Steps[Results]:
        """Compute the missing collisions, yielding all the results so far after each."""
        for key, collision in self._distinct.items():
            if key not in self._results:
                self._results[key] = self._result(collision)
                yield self._results.copy()
        return self._results

    def _result(self, collision: Collision) -> CollisionResult | None:
        if not (product := product_of(collision, self.rule)):
            return None
        objects = product.objects
        return CollisionResult(
            product.board, name_census(objects, self.rule).groups if objects else None
        )

    def sheets(self, wanted: str = "", with_duplicates: bool = True) -> list[Sheet]:
        """Return the sheets to show, leaving out those that hold only duplicates."""
        sides: dict[int, dict[tuple[int, int], TableCell]] = defaultdict(dict)
        for collision in self.collisions:
            result = self._results.get(collision.key)
            is_duplicate = self._distinct[collision.key] is not collision
            if result and result.matches(wanted) and (with_duplicates or not is_duplicate):
                place = collision.lane, collision.timing
                sides[collision.side][place] = TableCell(collision, result, is_duplicate)
        return [
            Sheet(sorted({p[0] for p in squares}), sorted({p[1] for p in squares}), squares)
            for squares in sides.values()
            if not all(square.is_duplicate for square in squares.values())
        ]

    def products(self) -> list[tuple[str, CollisionResult, int]]:
        return _commonest((result.id, result) for result in self.results)

    def objects(self) -> list[tuple[str, Group, int]]:
        return _commonest(item for result in self.results for item in result.contents.items())


def _commonest(items: Iterable[tuple[str, Value]]) -> list[tuple[str, Value, int]]:
    """Return each id with an example and its count, the commonest first."""
    listed = list(items)
    examples = dict(listed)
    return [(id, examples[id], n) for id, n in Counter(id for id, _ in listed).most_common()]
