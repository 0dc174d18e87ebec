import pytest

from webapp.lessons.challenges import Verdict
from webapp.life import Board
from webapp.store.classroom.submission import Submission, WorkState

MINUTE = 60
OPENED = Submission("pupil", "task", changed_at=1, is_on_screen=True)


def after(*passes):
    work = OPENED
    for passed in passes:
        work = work.checked(Verdict.RIGHT if passed else Verdict.WRONG)
    return work


@pytest.mark.parametrize(
    ("work", "minutes", "state"),
    [
        (Submission("pupil", "task"), 10, WorkState.NOT_STARTED),
        (OPENED, 3, WorkState.WORKING),
        (OPENED, 5, WorkState.STUCK),
        (OPENED, 60, WorkState.WORKING),
        (Submission("pupil", "task", changed_at=1), 5, WorkState.WORKING),
        (
            Submission("p", "t", changed_at=1, is_on_screen=True, board_used_at=120),
            5,
            WorkState.WORKING,
        ),
        (after(False, False), 0, WorkState.WORKING),
        (after(False, False, False), 0, WorkState.STUCK),
        (after(False, False, True, False), 0, WorkState.WORKING),
        (OPENED.handing_in(Board(), Verdict.WRONG), 0, WorkState.WRONG),
        (OPENED.handing_in(Board(), Verdict.UNDECIDED), 0, WorkState.UNDECIDED),
        (OPENED.handing_in(Board(), Verdict.RIGHT), 5, WorkState.DONE),
        (OPENED.handing_in(Board(), Verdict.FREE), 5, WorkState.DONE),
    ],
)
def test_state(work, minutes, state):
    assert work.state(now=minutes * MINUTE) is state
