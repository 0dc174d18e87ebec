"""Each visitor's boards. Every method takes the owner, so none can reach another's."""

import secrets
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import ColumnElement, Connection, Engine, bindparam, delete, insert, select, update

from ..formats import Pattern
from ..life import Refusal
from . import archive
from .archive import Archive
from .errors import Damaged, NotFound
from .game import Game
from .history import Moment
from .quotas import Quotas
from .schema import boards

Result = TypeVar("Result")

DEFAULT_SPEED = "10"
_ATTEMPTS = 50
_PATIENCE = 15  # seconds

# Built once: these two run for every frame.
_READ = select(boards).where(
    boards.c.id == bindparam("id"),
    boards.c.owner == bindparam("owner"),
    boards.c.deleted_at.is_(None),
)
_WRITE = update(boards).where(
    boards.c.id == bindparam("board"), boards.c.revision == bindparam("seen")
)


class Entry(NamedTuple):
    """A board in a list."""

    id: str
    name: str
    title: str
    generation: str
    used_at: float
    deleted_at: float | None


class Boards:
    def __init__(self, engine: Engine, quotas: Quotas) -> None:
        self._engine, self._quotas = engine, quotas
        self._archive = Archive(engine)
        self._turns: WeakValueDictionary[str, Any] = WeakValueDictionary()
        self._turns_lock = threading.Lock()

    def create(self, owner: str, pattern: Pattern, view: str = "", **columns: object) -> str:
        id = secrets.token_hex(6)
        snapshot, data = archive.new_snapshot(pattern)
        row = {
            **dict.fromkeys(["name", "player"], ""),
            **dict.fromkeys(["revision", "step", "first_step", "last_step"], 0),
            **Moment.at(snapshot).columns(),
            "id": id,
            "owner": owner,
            "title": pattern.name,
            "view": view,
            "speed": DEFAULT_SPEED,
            "size": snapshot.size,
            "changed": True,
            "used_at": time.time(),
        }
        with self._engine.begin() as connection:
            connection.execute(insert(boards), row | columns)
            archive.add_snapshot(connection, id, 0, snapshot, data)
            self._quotas.check_boards(connection, owner)
            self._quotas.check_bytes(connection, owner)
        return id

    def read(self, owner: str, id: str) -> Game:
        return self._attempt(owner, id, lambda game: game)

    def change(self, owner: str, id: str, change: Callable[[Game], Result]) -> Result:
        """Apply a change atomically.

        It is computed outside any transaction, so that no one else waits for it, and is
        written only if the board is still as it was read. Otherwise it is made afresh.
        """
        with self._turns_lock:  # within one process, changes queue up rather than collide
            turn = self._turns.setdefault(id, threading.RLock())
        if not turn.acquire(timeout=_PATIENCE):
            raise _contested()
        try:
            return self._attempt(owner, id, change)
        finally:
            turn.release()

    def _attempt(self, owner: str, id: str, change: Callable[[Game], Result]) -> Result:
        for _ in range(_ATTEMPTS):
            row = self._row(owner, id)
            try:
                game = Game(row, self._archive)
                result = change(game)
            except Damaged:
                if self._row(owner, id).revision == row.revision:
                    raise
                continue  # history was trimmed between two reads
            if self._write(row, game):
                return result
        raise _contested()

    def _row(self, owner: str, id: str) -> Any:
        with self._engine.connect() as connection:
            row = connection.execute(_READ, {"id": id, "owner": owner}).first()
        if not row:
            raise NotFound
        return row

    def _write(self, row: Any, game: Game) -> bool:
        state = ("name", "view", "speed", "player", "changed", "step", "last_step")
        columns = {name: getattr(game, name) for name in state} | game.moment.columns()
        columns["title"] = game.pattern.name
        stored = row._mapping
        columns = {name: value for name, value in columns.items() if stored[name] != value}
        if not columns:
            return True
        game.revision += 1
        columns |= {
            "board": row.id,
            "seen": row.revision,
            "revision": game.revision,
            "used_at": time.time(),
        }
        with self._engine.begin() as connection:
            if not connection.execute(_WRITE, columns).rowcount:
                return False
            if game.left or game.new_snapshots:
                self._write_history(connection, row, game)
        return True

    def _write_history(self, connection: Connection, row: Any, game: Game) -> None:
        if game.left:
            archive.put_step(connection, game.id, *game.left, game.last_step)
        for snapshot, data in game.new_snapshots:
            archive.add_snapshot(connection, game.id, game.revision, snapshot, data)
        if game.can_redo:
            return
        game.first_step, size = archive.trim(connection, game.id, game.step, game.moment)
        kept = {"first_step": game.first_step, "size": size}
        connection.execute(_WRITE, kept | {"board": game.id, "seen": game.revision})
        if size > row.size:
            self._quotas.check_bytes(connection, row.owner)

    def entries(self, owner: str) -> list[Entry]:
        """The owner's boards, deleted ones too, the latest first."""
        query = select(*boards.c[Entry._fields]).where(boards.c.owner == owner)
        with self._engine.connect() as connection:
            return [
                Entry(*row) for row in connection.execute(query.order_by(boards.c.used_at.desc()))
            ]

    def copy_of(self, owner: str, token: str) -> str | None:
        """The owner's board that came from this link."""
        query = select(boards.c.id).where(boards.c.owner == owner, boards.c.copied_from == token)
        with self._engine.connect() as connection:
            id: str | None = connection.scalar(query.where(boards.c.deleted_at.is_(None)))
        return id

    def visit(self, owner: str, id: str) -> None:
        """Make this the latest board."""
        self._set(owner, id, used_at=time.time())

    def rename(self, owner: str, id: str, name: str) -> None:
        self._set(owner, id, name=name, changed=True, revision=boards.c.revision + 1)

    def delete(self, owner: str, id: str) -> None:
        """Put the board aside, where `restore` can find it."""
        self._set(owner, id, deleted_at=time.time())

    def restore(self, owner: str, id: str) -> None:
        with self._engine.begin() as connection:
            _require(
                connection.execute(update(boards).where(_owned(owner, id)).values(deleted_at=None))
            )
            self._quotas.check_boards(connection, owner)

    def erase(self, owner: str, id: str) -> None:
        """Remove a deleted board for good."""
        with self._engine.begin() as connection:
            _require(
                connection.execute(
                    delete(boards).where(_owned(owner, id), boards.c.deleted_at.is_not(None))
                )
            )

    def _set(self, owner: str, id: str, **columns: object) -> None:
        with self._engine.begin() as connection:
            _require(connection.execute(update(boards).where(_owned(owner, id)).values(columns)))


def _contested() -> Refusal:
    return Refusal("The board is changing in another tab. Pause it there and try again.")


def _owned(owner: str, id: str) -> ColumnElement[bool]:
    return (boards.c.owner == owner) & (boards.c.id == id)


def _require(result: Any) -> None:
    if not result.rowcount:
        raise NotFound
