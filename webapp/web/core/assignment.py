"""The task that a pupil's request is about, whether its address names the task or its board."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from flask import g, request, url_for

from ...analysis.discoveries import discovered_objects
from ...lessons.challenges import Mark, Verdict, differing
from ...lessons.task_file import board_text
from ...lessons.tasks import Task, mark
from ...life import Board
from ...messages import Busy, OverQuota
from ...store.access import Member, Role
from ...store.classroom.submission import Help, Submission
from ...store.syncing import WRITE_FAILURES
from .access import access, member
from .services import store


@dataclass
class Assignment:
    pupil: Member
    task: Task
    submission: Submission

    @cached_property
    def start(self) -> Board:
        return self.task.start_for(self.pupil.pupil_id)

    @property
    def url(self) -> str:
        return task_url(self.pupil, self.task.id)

    @cached_property
    def is_paused(self) -> bool:
        return store().controls.get(self.pupil).is_paused

    def next_task_url(self) -> str | None:
        ids = [task.id for task in store().tasks.listed(self.pupil.class_id)]
        next_id = dict(pairwise(ids)).get(self.task.id)
        return next_id and task_url(self.pupil, next_id)

    def change(self, change: Callable[[Submission], Submission]) -> None:
        self.submission = store().submissions.change(self.pupil.pupil_id, self.task.id, change)

    def note(self, change: Callable[[Submission], Submission]) -> None:
        """Record what is on the screen: like `change`, but without syncing to disk."""
        self.submission = store().submissions.change(
            self.pupil.pupil_id, self.task.id, change, is_synced=False
        )

    def visit(self) -> None:
        """Note that the pupil has this task open. The page must open even on a full disk."""
        if self.submission.awaits_marking:
            with suppress(Busy, OverQuota, *WRITE_FAILURES):
                mark_again(self.task, self.submission)
        with suppress(*WRITE_FAILURES):
            self.note(lambda submission: submission)

    def record(self, mark: Mark, drawing: Board, hands_in: bool = False) -> bool:
        """Record a check, and return whether the teacher now has this drawing.

        The first right answer is handed in unasked. A blank one never is.
        """
        is_blank = mark.unmet in ("drawn", "changed")
        is_right = mark.verdict is Verdict.RIGHT and not self.task.lesson

        def marked(submission: Submission) -> Submission:
            if not store().tasks.get(self.pupil.class_id, self.task.id).is_marked_like(self.task):
                raise Busy  # the page sends it again, to be marked under the changed task
            submission = submission.checked(mark.verdict, mark.causes)
            if (hands_in and not is_blank) or (is_right and not submission.is_done):
                return submission.handing_in(drawing, mark.verdict)
            return submission

        self.change(marked)
        for signature, found in discovered_objects(mark.identity).items() if mark.identity else ():
            store().submissions.discover(self.pupil.pupil_id, signature, found)
        return self.submission.handed_in == drawing


def mark_again(task: Task, submission: Submission) -> None:
    """Give a verdict to handed-in work that has none, as after its task has been edited."""
    assert submission.handed_in
    start = task.start_for(submission.pupil_id)
    help = submission.help_with(prediction_id(start)) if task.is_prediction else Help.NONE
    store().submissions.store_verdict(
        submission, mark(task, start, submission.handed_in).verdict, help
    )


def prediction_id(start: Board) -> str:
    """Name a prediction by the board that is to be predicted."""
    return hashlib.blake2s(board_text(start).encode(), digest_size=6).hexdigest()


def task_url(pupil: Member, task_id: str) -> str:
    return url_for("classes.pupil.home.task", class_id=pupil.class_id, task_id=task_id)


def current_assignment() -> Assignment | None:
    """Return the task that the request is about, or None unless a pupil is working on one."""
    if "assignment" not in g:
        g.assignment = _named()
    found: Assignment | None = g.assignment
    return found


def task_context(last_edited: Callable[[], Board]) -> dict[str, object]:
    """Return what a board's templates show of a pupil's task, given a way to get the drawing."""
    if not (assignment := current_assignment()):
        return {}
    if not assignment.task.challenge.most_cells:
        return {"assignment": assignment}
    used = differing(assignment.start.states, last_edited().states).population
    return {"assignment": assignment, "cells_used": used}


def watched_task() -> Task | None:
    """Return the task of a pupil's board, if it is their teacher who is looking at it."""
    if access().role is not Role.TEACHER:
        return None
    submission = store().submissions.on_board(access().board_id)
    return store().tasks.get(submission.class_id, submission.task_id)


def assigned() -> Assignment:
    """Return the current assignment, in a route that always has one."""
    found = current_assignment()
    assert found
    return found


def _named() -> Assignment | None:
    named = request.view_args or {}
    if "board_id" in named and access().role is Role.PUPIL:
        submission = store().submissions.on_board(access().board_id)
        pupil = Member(submission.class_id, submission.pupil_id)
    elif "task_id" in named and "class_id" in named and member().pupil_id:
        pupil, submission = member(), store().submissions.get(member().pupil_id, named["task_id"])
    else:
        return None
    return Assignment(pupil, store().tasks.get(pupil.class_id, submission.task_id), submission)
