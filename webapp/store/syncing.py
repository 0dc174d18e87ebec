"""Every commit is on the disk before it returns, unless its transaction says otherwise."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from sqlalchemy import Connection, Engine, Executable
from sqlalchemy.exc import DBAPIError

from .. import budget
from ..disk import sync_file
from .errors import DatabaseFull

WRITE_FAILURES = (DBAPIError, DatabaseFull)


@contextmanager
def unsynced(engine: Engine) -> Iterator[Connection]:
    """Open a transaction that a power cut may undo, for progress that can be computed again."""
    with engine.connect() as connection:
        yield connection
        commit_unsynced(connection)


def commit_unsynced(connection: Connection) -> None:
    if not connection.in_transaction():
        return
    if isinstance(driver := connection.connection.driver_connection, SyncingConnection):
        driver.skips_next_sync = True
    else:
        connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
    connection.commit()


def write_if_possible(engine: Engine, statement: Executable) -> None:
    """Store something that no one would miss, such as the time of a visit.

    It is not synced, and a full disk or database does not keep the page from opening.
    """
    with suppress(*WRITE_FAILURES), unsynced(engine) as connection:
        connection.execute(statement)


class SyncingConnection(sqlite3.Connection):
    """A connection to SQLite that syncs the write-ahead log after each commit.

    `PRAGMA synchronous = FULL` syncs the same file, but holds the database's one write lock
    meanwhile, so every other visitor's click and frame would wait for the disk too.
    """

    skips_next_sync = False

    def commit(self) -> None:
        must_sync = self.in_transaction and not self.skips_next_sync
        self.skips_next_sync = False
        super().commit()
        if must_sync and self._log:
            budget.give_way()
            try:
                with self._log.open("r+b", buffering=0) as log:
                    sync_file(log.fileno())
            except OSError as cause:
                error = sqlite3.OperationalError(f"disk I/O error: {cause.strerror}")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
                raise error from cause

    @cached_property
    def _log(self) -> Path | None:
        """The write-ahead log's path, or None if there is no log and SQLite syncs each commit."""
        if self.execute("PRAGMA journal_mode").fetchall() != [("wal",)]:
            return None
        return Path(self.execute("PRAGMA database_list").fetchall()[0][2] + "-wal")
