"""One pupil's work on one task: their progress, what they have handed in, and its verdict."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple

from ...formats import Pattern
from ...lessons.challenges import Verdict
from ...life import Board
from ...life.box import Box
from ..packing import pack, unpack
from ..playback import SILENCE

STUCK_AFTER_FAILURES = 3  # checks in a row
STUCK_AFTER_SECONDS = 4 * 60
_GONE_AFTER_SECONDS = 45 * 60  # by then the lesson is over, and no one is waiting for help
_MOST_PREDICTIONS = 50  # that are remembered; one lesson lets pupils choose their own boards

# A hand-in never replaces a better one. Work that is waiting to be marked may prove right.
_RANKS = {Verdict.WRONG: 0, Verdict.UNDECIDED: 1, None: 1, Verdict.RIGHT: 2, Verdict.FREE: 2}


class SubmissionState(StrEnum):
    NOT_STARTED = "not started"
    WORKING = "working"
    STUCK = "stuck"
    WRONG = "wrong"
    UNDECIDED = "undecided"
    TOLD = "told"  # right, but only after the answer was shown
    DONE = "done"


class Help(IntEnum):
    """The most that a pupil was told about a prediction before they got it right."""

    NONE = 0
    HINT = 1
    ANSWER = 2


class FormBoard(NamedTuple):
    """The board that a pupil last saw in a lesson's form, or the ticks of their prediction."""

    board: Board
    window: Box
    pace: float = 0  # generations a second at which it has been playing since `changed_at`


@dataclass(frozen=True)
class Submission:
    pupil_id: str
    task_id: str
    board_id: str | None = None  # of a goal, which is worked on in the editor
    revision: int = 0
    changed_at: float = 0  # 0 until the task has been opened
    shown: bytes | None = None  # these three are the `form_board`
    shown_box: str = ""
    pace: float = 0
    checks: int = 0
    failures: int = 0  # since the last check that passed
    handed: bytes | None = None  # see `handed_in`
    verdict: Verdict | None = None  # on what was handed in; a finished lesson is right
    help: Help = Help.NONE
    # These two name each prediction by a digest of its board, so a new board is a fresh start.
    wrong_predictions: dict[str, int] = field(default_factory=dict)  # how many times
    explained_predictions: list[str] = field(default_factory=list)
    is_task_changed: bool = False  # by the teacher, since the pupil's last check
    finished: list[str] = field(default_factory=list)  # the tasks within a built-in lesson
    missed: list[str] = field(default_factory=list)  # `Fate.cause` of cells wrongly predicted
    # These are read from other tables.
    class_id: str = ""
    board_used_at: float | None = None
    board_edit: int | None = None
    board_generation: str | None = None
    board_played_at: float | None = None  # when its page last asked for frames of Play
    is_on_screen: bool = False  # and that screen is not paused
    class_used_at: float = 0

    @property
    def form_board(self) -> FormBoard | None:
        if not self.shown:
            return None
        return FormBoard(
            unpack(self.shown).board, Box(*map(int, self.shown_box.split())), self.pace
        )

    @property
    def handed_in(self) -> Board | None:
        return unpack(self.handed).board if self.handed else None

    @property
    def is_done(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.FREE)

    @property
    def counts_as_done(self) -> bool:
        """Say whether the teacher's totals include it. An answer that was shown is left out."""
        return self.is_done and self.help is not Help.ANSWER

    @property
    def awaits_marking(self) -> bool:
        return bool(self.handed) and self.verdict is None

    def is_playing(self, now: float) -> bool:
        """Say whether the pupil's page is playing, and has been heard from lately."""
        played_at = self.board_played_at if self.board_id else self.pace and self.changed_at
        return bool(played_at and now - played_at <= SILENCE)

    def state(self, now: float) -> SubmissionState:
        """Classify the work. A pupil is stuck after several failed checks or some idle minutes."""
        if self.is_done:
            return SubmissionState.DONE if self.counts_as_done else SubmissionState.TOLD
        if not self.changed_at:
            return SubmissionState.NOT_STARTED
        # Listening to the teacher is not being idle.
        idle = now - max(self.changed_at, self.board_used_at or 0, self.class_used_at)
        is_idle = self.is_on_screen and STUCK_AFTER_SECONDS < idle < _GONE_AFTER_SECONDS
        if is_idle or self.failures >= STUCK_AFTER_FAILURES:
            return SubmissionState.STUCK
        if not self.handed:
            return SubmissionState.WORKING
        return SubmissionState.WRONG if self.verdict is Verdict.WRONG else SubmissionState.UNDECIDED

    def showing(self, form_board: FormBoard) -> "Submission":
        shown, box = pack(Pattern(form_board.board)), " ".join(map(str, form_board.window))
        return replace(self, shown=shown, shown_box=box, pace=form_board.pace)

    def checked(self, verdict: Verdict, missed: frozenset[str] = frozenset()) -> "Submission":
        failures = {Verdict.WRONG: self.failures + 1, Verdict.UNDECIDED: self.failures}
        return replace(
            self,
            checks=self.checks + 1,
            failures=failures.get(verdict, 0),
            missed=sorted({*self.missed, *missed}),
            is_task_changed=False,
        )

    def handing_in(self, drawing: Board, verdict: Verdict) -> "Submission":
        """Replace what was handed in before, unless that was better."""
        if self.handed and _RANKS[verdict] < _RANKS[self.verdict]:
            return self
        return replace(self, handed=pack(Pattern(drawing)), verdict=verdict)

    def predicted_wrongly(self, prediction: str) -> "Submission":
        counts = {**self.wrong_predictions}
        counts[prediction] = counts.pop(prediction, 0) + 1
        return replace(self, wrong_predictions=dict([*counts.items()][-_MOST_PREDICTIONS:]))

    def shown_answer_to(self, prediction: str) -> "Submission":
        others = [other for other in self.explained_predictions if other != prediction]
        return replace(self, explained_predictions=[*others, prediction][-_MOST_PREDICTIONS:])

    def help_with(self, prediction: str) -> Help:
        if prediction in self.explained_predictions:
            return Help.ANSWER
        return Help.HINT if prediction in self.wrong_predictions else Help.NONE

    def predicted_rightly(self, prediction: str) -> "Submission":
        """Record a right prediction. Of a lesson's several, the one that took most help counts."""
        return replace(self, help=max(self.help, self.help_with(prediction)))
