"""The limit on the size of the whole database.

Quotas follow a cookie, which a visitor can drop. This limit is checked before every statement
that adds data, whichever table it is for. Reading, deleting and small updates always go through.
"""

import math
import shutil
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    Connection,
    Engine,
    LargeBinary,
    Table,
    Text,
    event,
    exists,
    func,
    select,
)

from . import schema
from .errors import DatabaseFull

# An execution option, for an insert whose transaction deletes a row of the same size.
REPLACES_A_ROW = "replaces_a_row"

# The share of the limit at which each kind of write is refused.
_NEW_WORK, _EXISTING_WORK, _CLASSES = 0.8, 0.9, 1.0

_NEW_TABLES = {schema.boards, schema.links, schema.gallery_files, schema.searches, schema.classes}
# The health check keeps one row, and counts of wrong codes are deleted after two minutes.
_SELF_CLEARING = {schema.probes, schema.wrong_guesses}

_ROW_BYTES = 128  # roughly what a row takes besides its text and data, with its indexes
_SMALL_UPDATE_BYTES = 256
_REMOTE_DEFAULT_BYTES = 10 << 30
_FRESH_SECONDS = 1.0
_LARGE_BYTES = 64 << 20


class _Usage(NamedTuple):
    used: int
    limit: int


class SizeLimit:
    """Refuses writes beyond `most_bytes` or, if that is 0, half of the available disk space."""

    def __init__(self, most_bytes: int, data_folder: str) -> None:
        self._most_bytes, self._data_folder = most_bytes, Path(data_folder).expanduser().resolve()
        self._usage = _Usage(0, 0)  # as last measured, plus what has been written since
        self._measured_at, self._measuring_took = -math.inf, 0.0

    def guard(self, engine: Engine) -> None:
        # These are the dialect's events. Any listener on the connection would slow every query.
        for name in ("do_execute", "do_executemany"):
            event.listen(engine, name, self._check)

    def _check(self, _cursor: object, _statement: str, _parameters: object, context: Any) -> None:
        if (
            not (context.isinsert or context.isupdate)
            or REPLACES_A_ROW in context.execution_options
        ):
            return
        table, rows = context.compiled.statement.table, context.compiled_parameters
        added = sum(sum(map(_nbytes, row.values())) for row in rows)
        if table in _SELF_CLEARING or (
            context.isupdate and added <= _SMALL_UPDATE_BYTES * len(rows)
        ):
            return
        added += _ROW_BYTES * len(rows)
        connection = context.root_connection
        used, limit = self._usage_before(connection, added)
        share = _NEW_WORK if context.isinsert and table in _NEW_TABLES else _EXISTING_WORK
        if used + added > share * limit and _is_for_a_class(connection, table, rows[0]):
            share = _CLASSES
        if used + added > share * limit:
            raise DatabaseFull
        self._usage = _Usage(used + added, limit)

    def _usage_before(self, connection: Connection, added: int) -> _Usage:
        """Return the usage, measured anew near the limit so that deleting makes room at once.

        A large database can be slow to measure, so that gets at most a twentieth of the time.
        """
        began, (used, limit) = time.monotonic(), self._usage
        age = began - self._measured_at
        is_due = age > _FRESH_SECONDS or used + added > _NEW_WORK * limit / 2
        if is_due and (used < _LARGE_BYTES or age > 20 * self._measuring_took):
            self._measured_at = began
            is_sqlite = connection.dialect.name == "sqlite"
            self._usage = (self._of_sqlite if is_sqlite else self._of_postgresql)(connection)
            self._measuring_took = time.monotonic() - began
        return self._usage

    def _of_sqlite(self, connection: Connection) -> _Usage:
        pages, free_pages, page_bytes, path = connection.exec_driver_sql(
            "SELECT page_count, freelist_count, page_size, file FROM pragma_page_count, "
            "pragma_freelist_count, pragma_page_size, pragma_database_list WHERE name = 'main'"
        ).one()
        limit = self._most_bytes or _half_of_disk(Path(path), pages * page_bytes)
        return _Usage((pages - free_pages) * page_bytes, limit)

    def _of_postgresql(self, connection: Connection) -> _Usage:
        on_disk, is_local = connection.exec_driver_sql(
            "SELECT pg_database_size(current_database()), "
            "inet_server_addr() IS NOT DISTINCT FROM inet_client_addr()"
        ).one()
        # PostgreSQL does not tell how much of its disk is free.
        limit = self._most_bytes or (
            _half_of_disk(self._data_folder, on_disk) if is_local else _REMOTE_DEFAULT_BYTES
        )
        if on_disk < limit / 2:
            return _Usage(on_disk, limit)
        # Its files do not shrink when rows are deleted, so the rows themselves are added up.
        tables = schema.metadata.tables.values()
        return _Usage(sum(_postgresql_bytes(connection, table) for table in tables), limit)


def _nbytes(value: object) -> int:
    if isinstance(value, (str, bytes)):
        return len(value)
    return len(repr(value)) if isinstance(value, (dict, list)) else 0


def _half_of_disk(place: Path, database_bytes: int) -> int:
    """Return half of the space that the database has or could take, leaving room for a backup."""
    existing = next(path for path in (place, *place.parents) if path.is_dir())
    return (shutil.disk_usage(existing).free + database_bytes) // 2


def _postgresql_bytes(connection: Connection, table: Table) -> int:
    columns = [column for column in table.c if isinstance(column.type, Text | LargeBinary | JSON)]
    sums = (func.coalesce(func.sum(func.pg_column_size(column)), 0) for column in columns)
    rows, *sizes = connection.execute(select(func.count(), *sums).select_from(table)).one()
    return int(rows * _ROW_BYTES + sum(sizes))


def _is_for_a_class(connection: Connection, table: Table, row: Mapping[str, Any]) -> bool:
    """Return whether the row belongs to a class's tasks, its pupils or their boards."""
    if any(key.column.table in (schema.classes, schema.pupils) for key in table.foreign_keys):
        return True
    board_id = row.get("board_id") or row.get("board")
    owner_of_board = select(schema.boards.c.owner).filter_by(id=board_id).scalar_subquery()
    is_pupils = exists().where(schema.pupils.c.id == row.get("owner", owner_of_board))
    return bool(connection.scalar(select(is_pupils)))
