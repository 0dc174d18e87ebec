"""The state of long analyses. One process runs each, and any can say how it is going."""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, insert, select, update

from .schema import boards, jobs
from .syncing import unsynced

_UNWANTED = 10  # seconds since its page asked, after which a job stops
_DEAD = 5  # seconds since it reported, after which it must be started again


class Job(NamedTuple):
    progress: int
    answer: str | None


class Jobs:
    """A board has one job at a time, so a new one ends the last."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def start(self, board_id: str, token: str) -> None:
        now = time.time()
        row = {"board_id": board_id, "token": token, "asked_at": now, "worked_at": now}
        with unsynced(self._engine) as connection:
            connection.execute(select(boards.c.id).where(boards.c.id == board_id).with_for_update())
            connection.execute(delete(jobs).where(jobs.c.board_id == board_id))
            connection.execute(insert(jobs), row | {"progress": 0})

    def report(self, board_id: str, token: str, job: Job) -> bool:
        """Returns whether the job is still wanted."""
        now = time.time()
        wanted = update(jobs).where(_named(board_id, token), jobs.c.asked_at > now - _UNWANTED)
        with unsynced(self._engine) as connection:
            return bool(connection.execute(wanted.values(worked_at=now, **job._asdict())).rowcount)

    def ask(self, board_id: str, token: str) -> Job | None:
        """None if no process is working on it."""
        now = time.time()
        is_alive = jobs.c.answer.is_not(None) | (jobs.c.worked_at > now - _DEAD)
        query = select(jobs.c.progress, jobs.c.answer).where(_named(board_id, token), is_alive)
        with unsynced(self._engine) as connection:
            connection.execute(update(jobs).where(_named(board_id, token)).values(asked_at=now))
            row = connection.execute(query).first()
        return Job(*row) if row else None

    def is_replaced(self, board_id: str, token: str) -> bool:
        query = select(jobs.c.token).where(jobs.c.board_id == board_id)
        with self._engine.connect() as connection:
            return connection.scalar(query) not in (None, token)

    def stop(self, board_id: str, token: str) -> None:
        with unsynced(self._engine) as connection:
            connection.execute(delete(jobs).where(_named(board_id, token)))


def _named(board_id: str, token: str) -> ColumnElement[bool]:
    return (jobs.c.board_id == board_id) & (jobs.c.token == token)
