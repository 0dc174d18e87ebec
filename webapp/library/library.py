"""Search and filter the library's patterns."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .entries import KINDS, Entry, built_in, built_in_by_id, read_collection
from .text_matching import Query, indexed, stems

Translations = Callable[[str], Iterable[str]]  # gives a text in every language

# The size filter goes by a pattern's longer side, in cells.
SIZES = {"8": range(9), "25": range(9, 26), "100": range(26, 101), "more": range(101, 2**63)}


class Filter(NamedTuple):
    """The library's filters, as given in the URL. An empty one lets everything through."""

    kind: str = ""
    period: str = ""
    speed: str = ""
    size: str = ""

    def admits(self, entry: Entry) -> bool:
        return (
            self.kind in ("", entry.kind)
            and self.period in ("", str(entry.period))
            and (not self.speed or self.speed == entry.velocity)
            and (not self.size or max(entry.size or [-1]) in SIZES.get(self.size, ()))
        )


class _IndexedEntry(NamedTuple):
    """An entry's words, ready to be searched."""

    entry: Entry
    titles: list[str]
    kind: str
    name: str
    everything: str


class Library:
    """All the entries. The folder is read on first use, so that it does not delay the start."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._indexes: dict[Translations, list[_IndexedEntry]] = {}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        files = read_collection(self._folder) if self._folder else []
        return built_in_by_id() | {entry.id: entry for entry in files}

    @cached_property
    def kinds(self) -> set[str]:
        return {entry.kind for entry in self.entries.values()}

    @cached_property
    def periods(self) -> list[int]:
        return sorted({entry.period for entry in built_in() if entry.period})

    @cached_property
    def speeds(self) -> list[str]:
        """The speeds of the built-in patterns, the fastest first."""
        paces = {
            entry.velocity: max(map(abs, entry.displacement)) / entry.period
            for entry in built_in()
            if entry.displacement and entry.period
        }
        return sorted(paces, key=lambda speed: -paces[speed])

    def get(self, id: str) -> Entry | None:
        return built_in_by_id().get(id) or self.entries.get(id)

    def like(self, entry: Entry) -> list[Entry]:
        """List built-in entries of the same kind, by likeness of speed, period and population."""

        def distance(other: Entry) -> tuple[bool, bool, int]:
            cells = abs((other.population or 0) - (entry.population or 0))
            return other.velocity != entry.velocity, other.period != entry.period, cells

        return sorted((e for e in built_in() if e.kind == entry.kind and e != entry), key=distance)

    def search(self, query: str, translations: Translations) -> list[Entry]:
        """Return the entries that have every word of the query in any language, the best first."""
        wanted, title = Query.parse(query), stems(query)
        if not wanted.words:
            return [] if query.strip() else list(self.entries.values())
        if translations not in self._indexes:
            self._indexes[translations] = [
                _index_entry(e, translations) for e in self.entries.values()
            ]

        def rank(item: _IndexedEntry) -> tuple[bool, ...]:
            is_in_name = wanted.is_in(item.name)
            is_title = is_in_name and title in map(stems, item.titles)
            has_story = item.entry.is_built_in and bool(item.entry.about)
            return is_title, wanted.is_in(item.kind), is_in_name, has_story

        found = (item for item in self._indexes[translations] if wanted.is_in(item.everything))
        return [item.entry for item in sorted(found, key=rank, reverse=True)]


def _index_entry(entry: Entry, translations: Translations) -> _IndexedEntry:
    def versions(*texts: str) -> list[str]:
        given = filter(None, texts)
        return [v for text in given for v in translations(text)] if entry.is_built_in else [*given]

    names = [*versions(entry.name), *entry.aliases.split(", ")]
    facts = [f"p{entry.period}" if entry.period else "", entry.velocity]
    kind = indexed(" ".join([*versions(KINDS[entry.kind].template), *facts]))
    name = indexed(" ".join(names))
    rest = indexed(" ".join([*versions(entry.about, *entry.discoverers), str(entry.year or "")]))
    return _IndexedEntry(entry, names, kind, name, kind + name + rest)
