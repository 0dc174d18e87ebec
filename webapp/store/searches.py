"""Soup searches. Each is a seed, a next soup and a tally, so any process can go on with it."""

import json
import time
import zlib
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from ..life.rules import parse_rule
from ..search.soups import Spec
from ..search.tally import CutOff, Find, Lifespan, Tally
from .errors import NotFound
from .quotas import Quotas
from .schema import searches
from .syncing import unsynced, write_if_possible


class Search(NamedTuple):
    id: str
    seed: str
    rule: str
    symmetry: str
    wanted: int  # the number of soups to search
    done: int = 0
    is_stopped: bool = False
    used_at: float = 0
    ignores_prefix: bool = False  # see `Spec`; it is stored with the tally

    @property
    def spec(self) -> Spec:
        return Spec(self.seed, parse_rule(self.rule), self.symmetry, self.ignores_prefix)

    @property
    def is_running(self) -> bool:
        return self.done < self.wanted and not self.is_stopped


_FIELDS = [searches.c[name] for name in Search._fields if name in searches.c]


class Searches:
    def __init__(self, engine: Engine, quotas: Quotas) -> None:
        self._engine, self._quotas = engine, quotas

    def start(self, owner: str, search: Search) -> None:
        """Store a new search. Starting the same search again changes nothing."""
        row = {field.name: getattr(search, field.name) for field in _FIELDS}
        row |= {"owner": owner, "used_at": time.time(), "tally": _pack(search, Tally())}
        with suppress(IntegrityError), self._engine.begin() as connection:
            connection.execute(insert(searches), row)
            self._quotas.check(connection, "searches", owner)

    def listed(self, owner: str) -> list[Search]:
        query = select(*_FIELDS).filter_by(owner=owner).order_by(searches.c.used_at.desc())
        with self._engine.connect() as connection:
            return [Search(*row) for row in connection.execute(query)]

    def get(self, owner: str, id: str) -> tuple[Search, Tally]:
        with self._engine.connect() as connection:
            row = connection.execute(
                select(*_FIELDS, searches.c.tally).where(_own(owner, id))
            ).first()
        if not row:
            raise NotFound
        return _unpack(Search(*row[:-1]), row.tally)

    def record(self, owner: str, seen: Search, tally: Tally) -> None:
        """Store a tally that continues `seen`, unless Stop or another tab came first."""
        is_as_seen = (searches.c.done == seen.done) & ~searches.c.is_stopped
        later = update(searches).where(_own(owner, seen.id), is_as_seen)
        later = later.values(done=tally.soups, tally=_pack(seen, tally), used_at=time.time())
        with unsynced(self._engine) as connection:  # the seed gives the same soups again
            connection.execute(later)
            self._quotas.check_bytes(connection, owner)

    def touch(self, owner: str, id: str) -> None:
        used = update(searches).where(_own(owner, id)).values(used_at=time.time())
        write_if_possible(self._engine, used)

    def stop(self, owner: str, id: str) -> None:
        self._set(owner, id, is_stopped=True)

    def go_on(self, owner: str, id: str, wanted: int) -> None:
        """Resume the search, never lowering its target."""
        longer = update(searches).where(_own(owner, id), searches.c.wanted < wanted)
        with self._engine.begin() as connection:
            connection.execute(longer.values(wanted=wanted))
        self._set(owner, id, is_stopped=False)

    def remove(self, owner: str, id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(searches).where(_own(owner, id)))

    def _set(self, owner: str, id: str, **columns: object) -> None:
        used = update(searches).where(_own(owner, id)).values(used_at=time.time(), **columns)
        with self._engine.begin() as connection:
            connection.execute(used)


def _own(owner: str, id: str) -> ColumnElement[bool]:
    return (searches.c.owner == owner) & (searches.c.id == id)


def _pack(search: Search, tally: Tally) -> bytes:
    parts = {"objects": tally.objects, "longest": tally.longest, "cut_off": tally.cut_off}
    return zlib.compress(json.dumps({**parts, "ignores_prefix": search.ignores_prefix}).encode())


def _unpack(search: Search, data: bytes) -> tuple[Search, Tally]:
    parts = json.loads(zlib.decompress(data))
    return search._replace(ignores_prefix=parts.get("ignores_prefix", True)), Tally(
        search.done,
        {signature: Find(*find) for signature, find in parts["objects"].items()},
        tuple(Lifespan(*life) for life in parts["longest"]),
        {why: CutOff(times, tuple(first)) for why, (times, first) in parts["cut_off"].items()},
    )
