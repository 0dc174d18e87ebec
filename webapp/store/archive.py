"""Reading and writing history: the `snapshots` and `steps` tables, and a cache in front."""

import secrets
import threading
from dataclasses import replace

from sqlalchemy import Connection, Engine, bindparam, delete, insert, select

from ..formats import Pattern
from ..life import advance
from . import history
from .errors import Damaged
from .history import Moment, Snapshot, Snapshots
from .packing import pack, unpack
from .schema import snapshots, steps

CACHE_BYTES = 256 << 20
_MOST_CACHED = 1000

# Built once: these run for every click.
_OWN_STEPS = steps.c.board_id == bindparam("board")
_EARLIER_STEPS = (
    select(steps).where(_OWN_STEPS, steps.c.step < bindparam("step")).order_by(steps.c.step.desc())
)
_DROP_STALE_STEPS = delete(steps).where(
    _OWN_STEPS, (steps.c.step == bindparam("left")) | (steps.c.step > bindparam("last"))
)
_SNAPSHOTS = (
    select(*snapshots.c[Snapshot._fields])
    .where(snapshots.c.board_id == bindparam("board"))
    .order_by(snapshots.c.revision.desc())
)


class Archive:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # The generation last seen after each edit. Edits never change, so it cannot be stale.
        self._cache: dict[int, Pattern] = {}
        self._cached_bytes = 0
        self._lock = threading.Lock()

    def pattern(self, moment: Moment) -> Pattern:
        pattern = self._cache.get(moment.edit)
        if pattern and pattern.board.generation == moment.generation:
            return pattern
        with self._engine.connect() as connection:
            base = connection.execute(
                select(snapshots).where(snapshots.c.id == moment.base)
            ).first()
        if not base or int(base.generation) > moment.generation:
            raise Damaged
        if not (pattern and int(base.generation) <= pattern.board.generation < moment.generation):
            pattern = unpack(base.data)
        board = advance(pattern.board, moment.generation - pattern.board.generation)
        return self.remember(moment, replace(pattern, board=board))

    def remember(self, moment: Moment, pattern: Pattern) -> Pattern:
        with self._lock:
            if older := self._cache.pop(moment.edit, None):
                self._cached_bytes -= _size(older)
            while self._cache and (
                self._cached_bytes > CACHE_BYTES or len(self._cache) >= _MOST_CACHED
            ):
                self._cached_bytes -= _size(self._cache.pop(next(iter(self._cache))))
            self._cache[moment.edit] = pattern
            self._cached_bytes += _size(pattern)
        return pattern

    def snapshots(self, board_id: str) -> Snapshots:
        with self._engine.connect() as connection:
            return _snapshots(connection, board_id)

    def step(self, board_id: str, step: int) -> Moment:
        query = select(steps).where(steps.c.board_id == board_id, steps.c.step == step)
        with self._engine.connect() as connection:
            row = connection.execute(query).first()
        if not row:
            raise Damaged
        return Moment.of_row(row)


def _size(pattern: Pattern) -> int:
    return pattern.board.cells.nbytes + sum(map(len, pattern.comments))


def new_snapshot(
    pattern: Pattern, *, after: int | None = None, previous_edit: int | None = None
) -> tuple[Snapshot, bytes]:
    """A checkpoint `after` an edit, or else a new edit."""
    id, data = secrets.randbits(62) + 1, pack(pattern)
    return Snapshot(id, after or id, previous_edit, pattern.board.generation, len(data)), data


def add_snapshot(
    connection: Connection, board_id: str, revision: int, snapshot: Snapshot, data: bytes
) -> None:
    columns = snapshot._asdict() | {"generation": str(snapshot.generation), "data": data}
    connection.execute(insert(snapshots), columns | {"board_id": board_id, "revision": revision})


def put_step(
    connection: Connection, board_id: str, step: int, moment: Moment, last_step: int
) -> None:
    """Record a step that has been left, and drop any that can no longer be redone."""
    connection.execute(_DROP_STALE_STEPS, {"board": board_id, "left": step, "last": last_step})
    connection.execute(insert(steps), moment.columns() | {"board_id": board_id, "step": step})


def trim(connection: Connection, board_id: str, step: int, present: Moment) -> tuple[int, int]:
    """Drop what lies beyond the caps. Returns the first step left and the bytes stored."""
    earlier = connection.execute(_EARLIER_STEPS, {"board": board_id, "step": step})
    moments = [present, *map(Moment.of_row, earlier)]
    stored = _snapshots(connection, board_id)
    count, kept = history.to_keep(moments, stored)
    if count < len(moments):
        connection.execute(
            delete(steps).where(_OWN_STEPS, steps.c.step <= step - count), {"board": board_id}
        )
    if dropped := stored.keys() - kept:
        connection.execute(delete(snapshots).where(snapshots.c.id.in_(dropped)))
    return step - count + 1, sum(stored[id].size for id in kept & stored.keys())


def _snapshots(connection: Connection, board_id: str) -> Snapshots:
    rows = connection.execute(_SNAPSHOTS, {"board": board_id})
    return {
        id: Snapshot(id, edit, previous, int(generation), size)
        for id, edit, previous, generation, size in rows
    }
