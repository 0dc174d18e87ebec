"""Recording progress in a lesson, and rendering its page and the replies to its forms.

In a class all this is the pupil's, and the teacher sees it. Elsewhere it is the visitor's.
"""

from dataclasses import replace
from typing import Any

from flask import render_template

from ...lessons.challenges import Mark, Verdict
from ...lessons.course import LESSONS, credited
from ...life import Board, advance
from ...life.box import Box
from ...store.classroom.submission import FormBoard, Submission
from ...viewing.playing import Speed
from ..core import fields
from ..core.assignment import current_assignment
from ..core.class_screen import task_page_context
from ..core.services import store
from ..core.visitor import enrolled, is_htmx, visitor
from .figures import figures
from .widgets import fresh


def done() -> set[str]:
    assignment = current_assignment()
    return credited(
        assignment.submission.finished if assignment else store().visitors.tasks(visitor())
    )


def finish(task: str) -> None:
    def with_task(submission: Submission) -> Submission:
        finished = {task, *credited(submission.finished)} & needed
        verdict = Verdict.RIGHT if finished == needed else None
        return replace(submission, finished=sorted(finished), verdict=verdict, failures=0)

    if task in done():
        return
    if not (assignment := current_assignment()):
        store().visitors.finish_task(enrolled(), task)
    elif not assignment.is_paused:
        needed = LESSONS[assignment.task.lesson].tasks
        assignment.change(with_task)


def show(board: Board, window: Box, playing_at: Speed | None = None) -> None:
    """Save the pupil's board for the teacher to see.

    While the class is paused, only a generation of the board that was playing is saved.
    """
    if not (assignment := current_assignment()):
        return
    if not assignment.is_paused or _follows(board, assignment.submission.form_board):
        pace = playing_at.pace * (playing_at.stride or 1) if playing_at else 0
        assignment.note(lambda submission: submission.showing(FormBoard(board, window, pace)))


def _follows(board: Board, form_board: FormBoard | None) -> bool:
    """Say whether the board is a generation of the one that was last seen playing."""
    if not (form_board and form_board.pace):
        return False
    earlier, later = sorted([board, form_board.board], key=lambda each: each.generation)
    return advance(earlier, later.generation - earlier.generation) == later


def record(task: str, mark: Mark, drawing: Board) -> None:
    if assignment := current_assignment():
        assignment.record(mark, drawing)
    if mark.passed:
        finish(task)


def count_check(task: str, passed: bool) -> None:
    """Record the check of an answer that is not a drawing."""
    if assignment := current_assignment():
        assignment.change(
            lambda submission: submission.checked(Verdict.RIGHT if passed else Verdict.WRONG)
        )
    if passed:
        finish(task)


def page(lesson: str, states: dict[str, object]) -> str:
    """Render a lesson with these forms' states, and every other form in its initial state."""
    states = {id: fresh(id) for id in LESSONS[lesson].forms} | states
    template = f"learn/lessons/{lesson}.html"
    context = figures() | _course(lesson) | task_page_context()
    return render_template(template, states=states, **context)


def answer(kind: str, id: str, state: object) -> str:
    """Render one form's new contents for htmx, or the whole lesson for a browser without it."""
    lesson = fields.choice("lesson", LESSONS)
    if is_htmx():
        return render_template("learn/reply.html", kind=kind, id=id, state=state, **_course(lesson))
    return page(lesson, states={id: state})


def _course(lesson: str) -> dict[str, Any]:
    return {
        "lesson": lesson,
        "lessons": LESSONS,
        "done": done(),
        "assignment": current_assignment(),
    }
