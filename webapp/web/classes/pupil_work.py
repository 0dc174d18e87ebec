"""One pupil, as the teacher sees them: the board that they are on, and all their work."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...store.access import Permission
from ...store.classroom.pupils import Pupil
from ...store.game import Game
from ..board.board_reel import board_context
from ..board.replies import reads
from ..core import fields
from ..core.access import member
from ..core.polling import digest, poll, stop_if_unchanged
from ..core.services import store
from ..core.thumbnails import MOST_DOTS, still
from .thumbnails import exhibits, window_onto

blueprint = Blueprint("pupil_work", __name__)

# Even for a teacher who is trying the task as this pupil.
_ONLY_WATCHING = {"may_change": False, "may_draw": False}


def _pupil(id: str) -> Pupil:
    return store().pupils.get(member()._replace(pupil_id=id))


@blueprint.get("/pupils/<token:pupil_id>/screen", needs=Permission.TEACH)
def screen(class_id: str, pupil_id: str) -> ResponseReturnValue:
    """Whatever they are on now."""
    pupil = _pupil(pupil_id)
    on = next(
        (w for w in store().submissions.on_open_tasks(class_id) if w.pupil_id == pupil.id), None
    )
    if on and on.board_id and store().tasks.get(class_id, on.task_id).has_board:
        return redirect(url_for(".watch", class_id=class_id, board_id=on.board_id))
    anchor = f"work-{on.task_id}" if on else None
    return redirect(url_for(".submissions", class_id=class_id, pupil_id=pupil.id, _anchor=anchor))


@blueprint.get("/pupils/<token:pupil_id>/submissions", needs=Permission.TEACH)
@poll
def submissions(class_id: str, pupil_id: str) -> ResponseReturnValue:
    pupil = _pupil(pupil_id)
    own = store().submissions.of_pupil(pupil.id).values()
    shown = {exhibit.submission.task_id: exhibit for exhibit in exhibits(member(), own)}
    version = digest(
        [(e.version, e.submission.revision, e.submission.state(e.now)) for e in shown.values()]
    )
    stop_if_unchanged(version, any(e.is_playing for e in shown.values()))
    return render_template(
        "classes/wall/submission-list.html"
        if fields.text("seen")
        else "classes/wall/submissions.html",
        pupil=pupil,
        tasks=store().tasks.listed(member().class_id),
        exhibits=shown,
        version=version,
        most_dots=MOST_DOTS,
        still_of=lambda board, task: still(board, window_onto(board, task)),
    )


@blueprint.get("/boards/<token:board_id>", needs=Permission.TEACH)
@reads
def watch(game: Game, class_id: str) -> str:
    submission = store().submissions.on_board(game.id)
    return render_template(
        "classes/wall/watch.html",
        pupil=_pupil(submission.pupil_id),
        submission=submission,
        url=url_for("board.page.show", board_id=game.id),
        **board_context(game) | _ONLY_WATCHING,
    )
