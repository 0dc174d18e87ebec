"""Read and write history, in the `snapshots` and `steps` tables, through a cache."""

import secrets

from sqlalchemy import Connection, Engine, bindparam, delete, insert, select

from ..caching import Cache
from ..formats import Pattern
from ..life import Board, advance
from ..viewing.timeline import Timeline
from . import history
from .errors import Damaged
from .history import Position, Snapshot, Snapshots, Step
from .packing import pack, unpack
from .schema import snapshots, steps

_OWN_STEPS = steps.c.board_id == bindparam("board")
_FACTS = select(*snapshots.c[Snapshot._fields])
# Built once: these run for every click.
_SNAPSHOT = _FACTS.where(snapshots.c.id == bindparam("id"))
_DROP_STALE_STEPS = delete(steps).where(
    _OWN_STEPS, (steps.c.step == bindparam("left")) | (steps.c.step > bindparam("last"))
)
_ADD_STEP, _ADD_SNAPSHOT = insert(steps), insert(snapshots)


class StoredTimeline(Timeline):
    """A `Timeline` that also keeps its edit's `Snapshot`, if known, to save a query per click."""

    def __init__(self, pattern: Pattern, edit: Snapshot | None = None) -> None:
        super().__init__(pattern)
        self.edit = edit


class Archive:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._timelines = Cache[StoredTimeline](256 << 20, seconds=300, size=Timeline.nbytes)

    def recall(
        self, position: Position, base_data: bytes | None = None
    ) -> tuple[StoredTimeline, Board]:
        """Return a position's timeline and its board, replayed from whatever is nearest.

        A caller that has already read the position's base snapshot passes it, to save the queries.
        """
        timeline = self._timelines.get(position.edit)
        board = timeline and timeline.latest(position.generation)
        if timeline and board and board.generation == position.generation:
            return timeline, board
        pattern = unpack(base_data) if base_data else None
        base = pattern.board if pattern else self.snapshot(position.base)
        if base.generation > position.generation:
            raise Damaged
        if not (timeline and board and board.generation >= base.generation):
            pattern = pattern or self.load(position.base)
            timeline, board = timeline or StoredTimeline(pattern), pattern.board
        board = advance(board, position.generation - board.generation)
        timeline.add(board)
        return timeline, board

    def remember(self, edit: int, timeline: StoredTimeline) -> None:
        self._timelines.put(edit, timeline)

    def load(self, id: int) -> Pattern:
        with self._engine.connect() as connection:
            data = connection.scalar(select(snapshots.c.data).where(snapshots.c.id == id))
        if data is None:
            raise Damaged
        return unpack(data)

    def snapshot(self, id: int) -> Snapshot:
        with self._engine.connect() as connection:
            row = connection.execute(_SNAPSHOT, {"id": id}).first()
        if not row:
            raise Damaged
        return Snapshot.of_row(row)

    def snapshots(self, board_id: str) -> Snapshots:
        with self._engine.connect() as connection:
            return _snapshots(connection, board_id)

    def step(self, board_id: str, step: int) -> Step:
        query = select(steps).where(steps.c.board_id == board_id, steps.c.step == step)
        with self._engine.connect() as connection:
            row = connection.execute(query).first()
        if not row:
            raise Damaged
        return Step.of_row(row)


def new_snapshot(
    pattern: Pattern, *, after: int | None = None, previous_edit: int | None = None
) -> tuple[Snapshot, bytes]:
    """Pack a pattern as a new edit or, given the edit that it comes `after`, as a checkpoint."""
    id, data = secrets.randbits(62) + 1, pack(pattern)
    return Snapshot(id, after or id, previous_edit, pattern.board.generation, len(data)), data


def add_snapshot(
    connection: Connection, board_id: str, revision: int, snapshot: Snapshot, data: bytes
) -> None:
    columns = snapshot._asdict() | {"generation": str(snapshot.generation), "data": data}
    connection.execute(_ADD_SNAPSHOT, columns | {"board_id": board_id, "revision": revision})


def put_steps(connection: Connection, board_id: str, left: dict[int, Step], last_step: int) -> None:
    """Save the undo steps that the user has moved away from, and delete those past `last_step`."""
    stale = [{"board": board_id, "left": number, "last": last_step} for number in left]
    connection.execute(_DROP_STALE_STEPS, stale)
    rows = [
        step.columns() | {"board_id": board_id, "step": number}
        for number, step in left.items()
        if number <= last_step
    ]
    connection.execute(_ADD_STEP, rows)


def trim(connection: Connection, board_id: str, step: int, present: Position) -> tuple[int, int]:
    """Delete history beyond its limits, and return the first remaining step and the size."""
    query = select(steps).where(_OWN_STEPS, steps.c.step < step).order_by(steps.c.step.desc())
    earlier = connection.execute(query, {"board": board_id})
    positions = [present, *map(Position.of_row, earlier)]
    stored = _snapshots(connection, board_id)
    count, kept = history.to_keep(positions, stored)
    if count < len(positions):
        connection.execute(
            delete(steps).where(_OWN_STEPS, steps.c.step <= step - count), {"board": board_id}
        )
    if dropped := stored.keys() - kept:
        connection.execute(delete(snapshots).where(snapshots.c.id.in_(dropped)))
    return step - count + 1, sum(stored[id].size for id in kept & stored.keys())


def _snapshots(connection: Connection, board_id: str) -> Snapshots:
    query = _FACTS.where(snapshots.c.board_id == board_id).order_by(snapshots.c.revision.desc())
    return {row.id: Snapshot.of_row(row) for row in connection.execute(query)}
