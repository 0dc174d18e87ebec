"""Exporting a class's results as a CSV file."""

from flask import Blueprint
from werkzeug import Response

from ...lessons.challenges import Verdict
from ...messages import Message
from ...spreadsheets import as_csv
from ...store.access import Permission
from ...store.classroom.submission import Help, Submission
from ..core.access import member
from ..core.downloads import attachment
from ..core.language import language, translate
from ..core.services import budgets, store
from .update_submissions import mark_waiting_work

blueprint = Blueprint("results", __name__)

_RIGHT = {Help.NONE: Message("done"), Help.HINT: Message("corrected"), Help.ANSWER: Message("told")}


@blueprint.get("/results.csv", needs=Permission.TEACH)
def export(class_id: str) -> Response:
    mark_waiting_work(budgets().plain)
    tasks, submissions = store().tasks.listed(class_id), store().submissions.of_class(class_id)
    header = [Message("Pupil name"), Message("Shown as"), Message("Tasks done")]
    rows: list[list[str | int]] = [
        [translate(each) for each in (*header, *(t.title for t in tasks))]
    ]
    for pupil in store().pupils.of_class(member()):
        own = [
            submissions.get((pupil.id, task.id), Submission(pupil.id, task.id)) for task in tasks
        ]
        done = sum(submission.counts_as_done for submission in own)
        numbered = "" if pupil.name == pupil.given_name else pupil.name
        rows.append(
            [
                pupil.given_name,
                numbered,
                done,
                *(translate(_result(submission)) for submission in own),
            ]
        )
    name = store().classes.get(member()).name
    return attachment(as_csv(rows, language()), name, "csv", "text/csv")


def _result(submission: Submission) -> Message:
    if submission.verdict is Verdict.RIGHT:
        return _RIGHT[submission.help]
    if submission.verdict is Verdict.FREE:
        return Message("handed in")
    if submission.handed:
        return Message("wrong") if submission.verdict is Verdict.WRONG else Message("undecided")
    return Message("begun") if submission.changed_at else Message("not started")
