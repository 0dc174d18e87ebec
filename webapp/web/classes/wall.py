"""The wall: a card for each pupil, and what the teacher tells every screen.

The page says which version of each part it has, and is sent the parts that have changed.
"""

import time
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...lessons.tasks import Task
from ...store.access import Permission
from ...store.classroom.pupils import Pupil
from ...store.classroom.submission import SubmissionState
from ..core import fields
from ..core.access import member
from ..core.notices import see_other
from ..core.polling import digest, poll, stop_if_unchanged
from ..core.services import budgets, store
from ..core.thumbnails import Still
from ..core.visitor import is_htmx
from .class_list import class_url
from .thumbnails import WorkThumbnail, exhibits

blueprint = Blueprint("wall", __name__)

CARD_DOTS = 64


class PupilCard(NamedTuple):
    pupil: Pupil
    exhibit: WorkThumbnail | None  # of the task on their screen
    state: SubmissionState
    version: str


class Wall:
    def __init__(self) -> None:
        self.controls = store().controls.get(member())
        shown = exhibits(member(), store().submissions.on_open_tasks(member().class_id))
        of_pupil = {exhibit.submission.pupil_id: exhibit for exhibit in shown}
        pupils = store().pupils.of_class(member())
        self.cards = [self._card(pupil, of_pupil.get(pupil.id)) for pupil in pupils]
        self.states = Counter(card.state for card in self.cards)
        self.layout = digest(self.controls.revision, [pupil.id for pupil in pupils])
        self.version = digest(self.layout, [card.version for card in self.cards])
        self.drawn_at = f"{time.time():.1f}"

    def _card(self, pupil: Pupil, exhibit: WorkThumbnail | None) -> PupilCard:
        state = exhibit.submission.state(exhibit.now) if exhibit else SubmissionState.NOT_STARTED
        shown = exhibit and (exhibit.version, exhibit.submission.help.value)
        version = digest(pupil.id, pupil.name, state.value, shown)
        return PupilCard(pupil, exhibit, state, version)

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {task.id: task for task in store().tasks.listed(member().class_id)}

    def task_of(self, card: PupilCard) -> Task | None:
        return card.exhibit and self.tasks.get(card.exhibit.submission.task_id)

    def still_of(self, card: PupilCard) -> Still | None:
        task = self.task_of(card)
        return card.exhibit.still(task, CARD_DOTS) if card.exhibit and task else None

    def due(self, seen: dict[str, str]) -> list[tuple[PupilCard, Still | None]]:
        """The cards that have changed; then, as time allows, the playing ones, oldest first."""
        deadline = time.monotonic() + budgets().wall
        due = [(card, self.still_of(card)) for card in self.cards if card.version not in seen]
        playing = [
            c for c in self.cards if c.version in seen and c.exhibit and c.exhibit.is_playing
        ]
        for card in sorted(playing, key=lambda card: seen[card.version]):
            due.append((card, self.still_of(card)))
            if time.monotonic() > deadline:
                break
        return due


@blueprint.post("/wall", needs=Permission.TEACH)
@poll
def update(class_id: str) -> ResponseReturnValue:
    wall = Wall()
    stop_if_unchanged(wall.version, any(c.exhibit and c.exhibit.is_playing for c in wall.cards))
    if fields.text("wall") != wall.layout:
        return render_template("classes/wall/whole.html", wall=wall)
    due = wall.due(dict(card.partition(" ")[::2] for card in request.form.getlist("card")))
    return render_template("classes/wall/changed-cards.html", wall=wall, due=due)


@blueprint.post("/pause", needs=Permission.TEACH)
def pause(class_id: str) -> ResponseReturnValue:
    store().controls.pause(member(), bool(fields.integer("paused", within=range(2))))
    return wall_reply()


@blueprint.post("/send", needs=Permission.TEACH)
def send(class_id: str) -> ResponseReturnValue:
    task = store().tasks.get(class_id, fields.token("task"))
    store().controls.send(member(), task.id)
    return wall_reply(sent_to=task)


def wall_reply(sent_to: Task | None = None) -> ResponseReturnValue:
    if not is_htmx():
        return see_other(class_url(member().class_id) + "#wall")
    return render_template("classes/wall/whole.html", wall=Wall(), sent_to=sent_to)
