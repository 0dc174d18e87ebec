"""A pupil's work as a picture, with nothing in it of whose it is."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from ...lessons.tasks import Task
from ...life import Board, advance
from ...life.box import Box
from ...life.numbers import LARGEST
from ...messages import Busy, Refusal
from ...store.access import Member
from ...store.classroom.controls import BoardStatus
from ...store.classroom.submission import Submission
from ...store.errors import Damaged, NotFound
from ...store.game import Game
from ...store.playback import SILENCE
from ..core.polling import digest
from ..core.services import budgets, store
from ..core.thumbnails import Still, square_round, still

_SHOWN_WHOLE = 64  # cells across a bounded board, or a task's grid


class WorkThumbnail(NamedTuple):
    asker: Member
    submission: Submission
    status: BoardStatus | None  # if the work is on a real board
    now: float

    @property
    def is_playing(self) -> bool:
        if self.status:
            return self.status.generation is None
        return bool(self.submission.pace) and self.now - self.submission.changed_at <= SILENCE

    @property
    def version(self) -> str:
        """Changes with the picture, except as it plays."""
        return digest(self.submission.task_id, self.submission.shown, self.status, self.is_playing)

    def still(self, task: Task, most_dots: int) -> Still | None:
        """None if there is no board, or none that can be read: the others must still be shown."""
        try:
            found = self._board(task)
        except (Damaged, NotFound, Refusal, Busy):
            return None
        return found and still(*found, most_dots)

    def given(self, task: Task) -> Still | None:
        """A prediction means little without its starting board, which may be the pupil's own."""
        is_answered = task.is_prediction and self.submission.shown
        return still(task.start_for(self.submission.pupil_id), task.window) if is_answered else None

    def _board(self, task: Task) -> tuple[Board, Box] | None:
        if self.status and task.has_board:
            access = self.asker.watching(self.submission.class_id, self.status.id)
            board = store().boards.read(access, self._as_played)
            return board, window_onto(board, task)
        if not task.has_board and (form_board := self.submission.form_board):
            played = int(
                form_board.pace * min(max(self.now - self.submission.changed_at, 0), SILENCE)
            )
            return advance(form_board.board, played, seconds=budgets().reel), form_board.window
        return None if task.lesson else (task.start_for(self.submission.pupil_id), task.window)

    def _as_played(self, game: Game) -> Board:
        reached = game.playback.reached(game.board.generation, self.now)
        return game.foresee(min(reached, LARGEST), budgets().reel) if reached else game.board


def exhibits(asker: Member, submissions: Iterable[Submission]) -> list[WorkThumbnail]:
    listed, now = list(submissions), time.time()
    statuses = store().controls.statuses(
        [submission.board_id for submission in listed if submission.board_id], now
    )
    return [
        WorkThumbnail(asker, submission, statuses.get(submission.board_id or ""), now)
        for submission in listed
    ]


def window_onto(board: Board, task: Task) -> Box:
    """The task's own grid for as long as the cells keep to it, so that the picture stands still."""
    if board.edges and not board.edges.is_endless and board.edges.box.span <= _SHOWN_WHOLE:
        return board.edges.box
    bounds = board.states.bounds
    is_held = task.window.span <= _SHOWN_WHOLE and task.window.covers(bounds or task.window)
    return task.window if is_held else square_round(board.states)
