"""The pupils of a class: joining it, leaving it, and coming back on another device."""

import time
from itertools import count
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, Update, delete, insert, select, update

from ...messages import Conflict, Refusal
from ..access import Member
from ..errors import NotFound
from ..quotas import Quotas
from ..schema import boards, classes, pupils
from ..tokens import id_for
from . import codes

RETURN_MINUTES = 30


class Pupil(NamedTuple):
    id: str
    name: str  # numbered if a classmate has the same name
    given_name: str
    joined_at: float
    class_id: str
    class_name: str
    return_code: str | None
    return_until: float | None
    is_teacher: bool  # trying the tasks, and so left out of the class's lists and results

    @property
    def may_return(self) -> bool:
        return time.time() < (self.return_until or 0)


class Namesake(Conflict):
    """A pupil of this name has already joined in this browser, and may or may not be the user."""

    def __init__(self, pupil: Pupil) -> None:
        super().__init__("%(name)s has already joined in this browser.", name=pupil.name)
        self.pupil = pupil


_PUPILS = (
    select(*(classes.c.name if name == "class_name" else pupils.c[name] for name in Pupil._fields))
    .join_from(pupils, classes)
    .order_by(pupils.c.joined_at)
)


class Pupils:
    def __init__(self, engine: Engine, quotas: Quotas) -> None:
        self._engine, self._quotas = engine, quotas

    def admit(self, visitor: str, code: str, class_id: str = "") -> Member:
        """Find the open class that has this code, or the pupil whose return code it is.

        A class's link carries its id too. That cannot be guessed, so wrong codes are not counted.
        """
        with self._engine.connect() as connection:
            if class_id and _opened_by(connection, visitor, code) == Member(class_id):
                return Member(class_id)
        found = codes.guess(self._engine, visitor, code, lambda c: _opened_by(c, visitor, code))
        if not found:
            raise Refusal(
                "No open class has that code. Check it, or ask your teacher whether it is closed."
            )
        return found

    def join(
        self, visitor: str, class_id: str, name: str, nonce: str = "", is_new: bool = False
    ) -> Member:
        """Add a pupil to a class, signing out whoever used this browser under another name.

        Joining again under the same name finds the same pupil, unless `is_new`. If the nonce shows
        that the name comes from another form, it may be someone else's, and `Namesake` is raised.
        """
        id = id_for(visitor, class_id, name, nonce=nonce)
        with self._engine.begin() as connection:
            _lock(connection, class_id)
            for held in _pupils(connection, (pupils.c.visitor == visitor) & ~pupils.c.is_teacher):
                if held.class_id == class_id and _is_same(held.given_name, name):
                    if held.id == id or not (nonce or is_new):
                        return Member(class_id, held.id)
                    if not is_new:
                        raise Namesake(held)
            if _pupils(connection, pupils.c.id == id):  # an old form, whose pupil has since left
                id = id_for(nonce="")
            _vacate(connection, visitor, class_id, name)
            row = {"id": id, "class_id": class_id, "visitor": visitor, "joined_at": time.time()}
            connection.execute(insert(pupils), row | _names(connection, Member(class_id, id), name))
            self._quotas.check(connection, "pupils", class_id)
        return Member(class_id, id)

    def join_as_teacher(self, visitor: str, class_id: str) -> Member:
        """Sign the teacher in as the hidden pupil who tries tasks, creating it if need be."""
        in_class = update(pupils).filter_by(class_id=class_id)
        with self._engine.begin() as connection:
            _lock(connection, class_id)
            connection.execute(in_class.filter_by(visitor=visitor).values(visitor=None))
            taken = in_class.filter_by(is_teacher=True).values(visitor=visitor)
            if not (id := connection.scalar(taken.returning(pupils.c.id))):
                id = id_for(nonce="")
                row = {"id": id, "class_id": class_id, "visitor": visitor, "is_teacher": True}
                names = dict.fromkeys(["name", "given_name"], "Teacher")
                connection.execute(insert(pupils), row | names | {"joined_at": time.time()})
        return Member(class_id, id)

    def take_back(self, visitor: str, member: Member, code: str) -> None:
        """Use a return code to move a pupil to this browser, signing out the previous one."""
        with self._engine.begin() as connection:
            _lock(connection, member.class_id)
            if _opened_by(connection, visitor, code) != member:  # someone else was quicker
                raise NotFound
            _vacate(connection, visitor, member.class_id, _pupil(connection, member).given_name)
            connection.execute(_update(member).values(visitor=visitor, return_until=None))

    def offer_return(self, member: Member) -> None:
        """Make a return code, unless one is waiting to be used."""
        with self._engine.begin() as connection:
            _lock(connection, member.class_id)
            pupil = _pupil(connection, member)
            code = pupil.return_code if pupil.may_return else codes.new_code()
            until = time.time() + RETURN_MINUTES * 60
            connection.execute(_update(member).values(return_code=code, return_until=until))

    def leave(self, visitor: str) -> None:
        """Sign this browser out of its classes. The pupils and their work stay with the teacher."""
        with self._engine.begin() as connection:
            left = update(pupils).where(pupils.c.visitor == visitor)
            connection.execute(left.values(visitor=None))

    def get(self, member: Member) -> Pupil:
        with self._engine.connect() as connection:
            return _pupil(connection, member)

    def of_class(self, teacher: Member) -> list[Pupil]:
        """List a class's pupils by name, and those who share a name in order of joining."""
        with self._engine.connect() as connection:
            found = _pupils(
                connection, (pupils.c.class_id == teacher.class_id) & ~pupils.c.is_teacher
            )
        return sorted(found, key=lambda pupil: _folded(pupil.given_name))

    def held_by(self, visitor: str) -> list[Pupil]:
        with self._engine.connect() as connection:
            return _pupils(connection, (pupils.c.visitor == visitor) & ~pupils.c.is_teacher)

    def rename(self, member: Member, name: str) -> None:
        with self._engine.begin() as connection:
            _lock(connection, member.class_id)
            if _pupil(connection, member).name != name:
                connection.execute(_update(member).values(_names(connection, member, name)))

    def remove(self, member: Member) -> None:
        """Delete a pupil and their work, and stop projecting it."""
        with self._engine.begin() as connection:
            _lock(connection, member.class_id)
            id = _pupil(connection, member).id
            connection.execute(delete(boards).where(boards.c.owner == id))
            connection.execute(delete(pupils).where(pupils.c.id == id))
            shown = update(classes).where(
                classes.c.id == member.class_id, classes.c.projected == id
            )
            connection.execute(shown.values(projected=None, revision=classes.c.revision + 1))


def _opened_by(connection: Connection, visitor: str, code: str) -> Member | None:
    """Look up a class code or a return code. The browser that used a return code may resend it."""
    is_held = pupils.c.visitor == visitor
    has_code = (classes.c.code == code) | (classes.c.short_code == code)
    by_code = select(classes.c.id).where(has_code, classes.c.is_open)
    if class_id := connection.scalar(by_code):
        return Member(class_id)
    returning = select(pupils.c.class_id, pupils.c.id).where(
        pupils.c.return_code == code, (pupils.c.return_until > time.time()) | is_held
    )
    row = connection.execute(returning).first()
    return Member(*row) if row else None


def _lock(connection: Connection, class_id: str) -> None:
    """Lock the class's row, so that changes to its list of pupils happen one at a time."""
    unchanged = update(classes).where(classes.c.id == class_id).values(name=classes.c.name)
    if not connection.execute(unchanged).rowcount:
        raise NotFound


def _vacate(connection: Connection, visitor: str, class_id: str, name: str) -> None:
    """Sign the browser out of this class, and out of any that it joined under another name."""
    for held in _pupils(connection, pupils.c.visitor == visitor):
        if held.class_id == class_id or not _is_same(held.given_name, name):
            connection.execute(_update(Member(held.class_id, held.id)).values(visitor=None))


def _names(connection: Connection, member: Member, given: str) -> dict[str, str]:
    others = select(pupils.c.name).where(
        pupils.c.class_id == member.class_id, pupils.c.id != member.pupil_id, ~pupils.c.is_teacher
    )
    taken = set(map(_folded, connection.scalars(others)))
    numbered = (f"{given} ({number})" if number > 1 else given for number in count(1))
    free = next(name for name in numbered if _folded(name) not in taken)
    return {"name": free, "given_name": given}


def _folded(name: str) -> str:
    return name.casefold().replace("ё", "е")


def _is_same(name: str, other: str) -> bool:
    return _folded(name) == _folded(other)


def _at(member: Member) -> ColumnElement[bool]:
    return (pupils.c.class_id == member.class_id) & (pupils.c.id == member.pupil_id)


def _update(member: Member) -> Update:
    return update(pupils).where(_at(member))


def _pupils(connection: Connection, which: ColumnElement[bool]) -> list[Pupil]:
    return [Pupil._make(row) for row in connection.execute(_PUPILS.where(which))]


def _pupil(connection: Connection, member: Member) -> Pupil:
    for pupil in _pupils(connection, _at(member)):
        return pupil
    raise NotFound
