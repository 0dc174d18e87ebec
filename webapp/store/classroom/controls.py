"""The teacher's controls over pupils' screens: pausing, sending to a task and projecting."""

import time
from typing import NamedTuple

from sqlalchemy import Engine, bindparam, func, select, update

from ..access import Member
from ..errors import NotFound
from ..schema import classes, works


class ClassControls(NamedTuple):
    revision: int
    is_paused: bool
    sent_to: str | None
    projected: str | None  # the pupil whose work on `projected_task` everyone is shown
    projected_task: str | None
    must_go: bool | None  # this pupil has yet to go where the class was sent


_CONTROLS = (
    select(
        *classes.c[ClassControls._fields[:-1]],
        classes.c.sent_at > func.coalesce(works.c.changed_at, 0),
    )
    .outerjoin(
        works, (works.c.task_id == classes.c.sent_to) & (works.c.pupil_id == bindparam("pupil_id"))
    )
    .where(classes.c.id == bindparam("class_id"))
)


class Controls:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def get(self, member: Member) -> ClassControls:
        with self._engine.connect() as connection:
            row = connection.execute(_CONTROLS, member._asdict()).first()
        if not row:
            raise NotFound
        return ClassControls._make(row)

    def pause(self, teacher: Member, is_paused: bool) -> None:
        self._set(teacher, is_paused=is_paused)

    def send(self, teacher: Member, task_id: str) -> None:
        """Send every pupil to this task, ending any pause or projection."""
        uncovered = {"is_paused": False, "projected": None, "projected_task": None}
        self._set(teacher, sent_to=task_id, sent_at=time.time(), **uncovered)

    def project(self, teacher: Member, pupil_id: str | None, task_id: str | None) -> None:
        self._set(teacher, projected=pupil_id, projected_task=task_id)

    def _set(self, teacher: Member, **controls: object) -> None:
        changed = update(classes).where(classes.c.id == teacher.class_id)
        with self._engine.begin() as connection:
            connection.execute(
                changed.values(revision=classes.c.revision + 1, used_at=time.time(), **controls)
            )
