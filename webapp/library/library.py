"""Finding entries, by words or by shape."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from ..analysis.identify import identify
from ..analysis.orbits import Orbit
from ..analysis.shapes import canonical
from ..analysis.slices import finish
from ..life import Board
from ..life.rule import CONWAY, Rule
from .entries import KINDS, Entry, built_in, collection


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        entries = [*built_in(), *(collection(folder) if folder else [])]
        self.entries = {entry.id: entry for entry in entries}
        self.kinds = {entry.kind for entry in entries}

    def search(self, query: str, translations: Callable[[str], Iterable[str]]) -> list[Entry]:
        """Entries that hold every word of the query in any language; matches by name first."""
        words = _folded(query).split()

        def matches(entry: Entry, *texts: str) -> bool:
            versions = (
                (v for text in texts if text for v in translations(text))
                if entry.is_built_in
                else texts
            )
            haystack = _folded(" ".join(versions))
            return all(word in haystack for word in words)

        entries = self.entries.values()
        found = [
            e for e in entries if matches(e, e.name, e.about, e.discoverer, KINDS[e.kind].template)
        ]
        return sorted(found, key=lambda entry: not matches(entry, entry.name))


def _folded(text: str) -> str:
    return text.casefold().replace("ё", "е").replace("’", "'")


def named_object(orbit: Orbit | None, rule: Rule) -> Entry | None:
    """The built-in entry for an object, in whatever phase and orientation."""
    if not orbit or rule != CONWAY:
        return None
    return _by_signature(orbit.kind, orbit.period).get(orbit.signature)


def named_start(board: Board) -> Entry | None:
    """The built-in entry that starts with just these cells, in whatever orientation."""
    bounds = board.cells.bounds
    if not bounds or bounds.span > 100 or board.rule != CONWAY:
        return None
    return _by_start().get(canonical([frozenset(board.cells)]))


@cache
def _by_signature(kind: str, period: int) -> dict[str, Entry]:
    alike = (entry for entry in built_in() if (entry.kind, entry.period) == (kind, period))
    return {
        orbit.signature: entry
        for entry in alike
        if (orbit := finish(identify(entry.pattern().board)).orbit)
    }


@cache
def _by_start() -> dict[str, Entry]:
    return {canonical([frozenset(entry.pattern().board.cells)]): entry for entry in built_in()}
