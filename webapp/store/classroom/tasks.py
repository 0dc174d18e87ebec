"""Storing a class's ordered list of tasks."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection, Engine, bindparam, delete, insert, select, update

from ...caching import Cache
from ...lessons import task_file
from ...lessons.tasks import MAX_TASKS, Task
from ...messages import TooLarge
from ..access import Member
from ..errors import NotFound
from ..schema import boards, class_tasks, classes, works
from ..tokens import id_for
from .submission import Help

_LISTED = (
    select(class_tasks.c.id, class_tasks.c.definition)
    .where(class_tasks.c.class_id == bindparam("class_id"))
    .order_by(class_tasks.c.position)
)
_ONE = _LISTED.where(class_tasks.c.id == bindparam("id"))


class Tasks:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._read = Cache[tuple[str, Task]](32 << 20, seconds=3600, size=_nbytes)

    def listed(self, class_id: str) -> list[Task]:
        with self._engine.connect() as connection:
            rows = connection.execute(_LISTED, {"class_id": class_id}).all()
        return [self._task(*row) for row in rows]

    def get(self, class_id: str, task_id: str) -> Task:
        with self._engine.connect() as connection:
            row = connection.execute(_ONE, {"class_id": class_id, "id": task_id}).first()
        if not row:
            raise NotFound
        return self._task(*row)

    def _task(self, id: str, definition: str) -> Task:
        known = self._read.get(id)
        if not known or known[0] != definition:
            known = definition, replace(task_file.from_record(json.loads(definition)), id=id)
            self._read.put(id, known)
        return known[1]

    def add(self, teacher: Member, tasks: Sequence[Task], nonce: str = "") -> list[str]:
        """Append all of these tasks or none. Repeating a nonce adds nothing more."""
        new = {
            id_for(teacher.class_id, f"{number}/{definition}", nonce=nonce): definition
            for number, definition in enumerate(map(_definition, tasks))
        }
        with self._changing(teacher) as (connection, ids):
            for id in [id for id in new if id not in ids]:
                row = {"id": id, "class_id": teacher.class_id, "definition": new[id]}
                connection.execute(insert(class_tasks), row | {"position": len(ids)})
                ids.append(id)
            _check_room(connection, teacher)
        return list(new)

    def change(self, teacher: Member, task: Task) -> None:
        """Save an edited task, keeping pupils' work. Clear verdicts if the marking has changed."""
        with self._changing(teacher) as (connection, _):
            row = connection.execute(_ONE, {"class_id": teacher.class_id, "id": task.id}).first()
            if not row:
                raise NotFound
            if (definition := _definition(task)) == row.definition:
                return
            connection.execute(
                update(class_tasks).filter_by(id=task.id), {"definition": definition}
            )
            _check_room(connection, teacher)
            # The new revision keeps a verdict that is on its way from being stored.
            columns = {"is_task_changed": True, "revision": works.c.revision + 1}
            if not task.is_marked_like(self._task(*row)):
                columns |= {"verdict": None, "help": Help.NONE, "failures": 0}
            connection.execute(update(works).filter_by(task_id=task.id).values(columns))

    def move(self, teacher: Member, task_id: str, position: int) -> None:
        with self._changing(teacher) as (connection, ids):
            if task_id in ids:
                ids.remove(task_id)
                ids.insert(position, task_id)
                _renumber(connection, ids)

    def remove(self, teacher: Member, task_id: str) -> None:
        with self._changing(teacher) as (connection, ids):
            if task_id in ids:
                ids.remove(task_id)
                theirs = select(works.c.board_id).filter_by(task_id=task_id)
                connection.execute(delete(boards).where(boards.c.id.in_(theirs)))
                connection.execute(delete(class_tasks).filter_by(id=task_id))
                sent_there = update(classes).filter_by(id=teacher.class_id, sent_to=task_id)
                connection.execute(sent_there.values(sent_to=None))
                _renumber(connection, ids)

    @contextmanager
    def _changing(self, teacher: Member) -> Iterator[tuple[Connection, list[str]]]:
        """Open a transaction that locks the class and raises its revision. Yield its task ids."""
        revised = update(classes).filter_by(id=teacher.class_id)
        revised = revised.values(revision=classes.c.revision + 1, used_at=time.time())
        with self._engine.begin() as connection:
            if teacher.pupil_id or not connection.execute(revised).rowcount:
                raise NotFound
            yield connection, list(connection.scalars(_LISTED, {"class_id": teacher.class_id}))


def _definition(task: Task) -> str:
    return json.dumps(task_file.to_record(task), ensure_ascii=False)


def _nbytes(known: tuple[str, Task]) -> int:
    return 2000 + 4 * len(known[0]) + known[1].board.nbytes


def _check_room(connection: Connection, teacher: Member) -> None:
    rows = connection.execute(_LISTED, {"class_id": teacher.class_id}).all()
    if len(rows) > MAX_TASKS:
        raise TooLarge("A class can have up to %(most)s tasks.", most=MAX_TASKS)
    # With room to spare for a file's layout, so that whatever is saved can be opened.
    if sum(len(row.definition.encode()) for row in rows) > task_file.MAX_BYTES * 0.95:
        raise TooLarge(
            "A class’s tasks can take up to %(most)s MB. Use smaller boards.",
            most=task_file.MAX_BYTES // 10**6,
        )


def _renumber(connection: Connection, ids: list[str]) -> None:
    for position, id in enumerate(ids):
        connection.execute(update(class_tasks).filter_by(id=id), {"position": position})
