"""What a teacher sets: a built-in lesson, or a board with a goal."""

from dataclasses import dataclass, replace

from ..life import Board
from ..life.box import Box
from ..messages import Refusal, Text, TooLarge, Translations, excerpt
from .challenges import Challenge, Mark, mark_drawing, mark_prediction
from .course import LESSONS
from .goals import GOALS, PREDICT
from .variants import SMALLEST_SIDE, variant

MAX_TASKS = 50  # in a class
MAX_TITLE = 80
MAX_INSTRUCTIONS = 2000
MAX_SIDE = 256
MAX_PREDICTED_SIDE = 12  # as many tick boxes as fit across a phone

BLANK_WINDOW = Box(0, 0, 12, 12)


@dataclass(frozen=True)
class Task:
    """A task. Its texts are a teacher's own words, or messages for each reader's language."""

    title: Text
    instructions: Text = ""
    challenge: Challenge = Challenge()  # noqa: RUF009 (a tuple)
    board: Board = Board()  # noqa: RUF009 (frozen)
    window: Box = BLANK_WINDOW  # the grid that pupils see, which starts at the origin
    varies: bool = False  # a prediction that is different for each pupil
    lesson: str = ""  # one of LESSONS, which has its own boards and goals
    id: str = ""  # once it is in a class

    @classmethod
    def of_lesson(cls, lesson: str) -> "Task":
        if lesson not in LESSONS:
            raise Refusal("There is no lesson called “%(name)s”.", name=excerpt(lesson))
        return cls(LESSONS[lesson].title, LESSONS[lesson].summary, lesson=lesson)

    @property
    def is_prediction(self) -> bool:
        return self.challenge.goal == PREDICT

    @property
    def has_board(self) -> bool:
        """Say whether pupils work on the task in the editor rather than in a form."""
        return not (self.lesson or self.is_prediction)

    def is_marked_like(self, other: "Task") -> bool:
        """Say whether two tasks differ in nothing but their title and instructions."""
        return self == replace(other, title=self.title, instructions=self.instructions)

    def start_for(self, pupil: str) -> Board:
        """Return the starting board, which is always the same for one pupil id or other seed."""
        return variant(self.board, self.window, f"{self.id}/{pupil}") if self.varies else self.board


def mark(task: Task, start: Board, drawing: Board) -> Mark:
    """Mark a pupil's drawing, which is generation 0, or generation 1 for a prediction."""
    if task.is_prediction:
        return mark_prediction(start, task.window, drawing.cells)
    return mark_drawing(task.challenge, start, drawing)


def framed(board: Board) -> tuple[Board, Box]:
    """Make any board into a task's start, and choose a grid with some room round its cells."""
    board, bounds = replace(board, generation=0), board.states.bounds
    _check_size(board.extent or BLANK_WINDOW)
    margin = 1 if not bounds or bounds.span <= MAX_PREDICTED_SIDE - 2 else 4
    sides = [min(max(side + 2 * margin, SMALLEST_SIDE), MAX_SIDE) for side in (bounds or ())[2:]]
    window = Box(0, 0, *sides) if sides else BLANK_WINDOW
    if not board.edges:
        return board.with_cells(board.states.centred(window)), window
    window = board.edges.spanning(window)
    if board.edges.is_endless and bounds:
        x, y = (bounds.x, 0) if board.edges.width else (0, bounds.y)
        board = board.with_cells(board.states.at(x, y))
    return board, window


def checked(task: Task) -> Task:
    """Return the task, tidied, or raise a refusal if pupils could not do it."""
    _check_texts(_versions(task.title), _versions(task.instructions))
    _check_size(task.window)
    if task.board.states - task.window:
        raise Refusal("The starting board has cells outside its grid. Make the grid larger.")
    if task.board.edges and not task.board.edges.box.covers(task.window):
        raise Refusal("The grid reaches beyond the board’s edges.")
    _check_challenge(task.challenge, task.window)
    if not task.is_prediction:
        return replace(task, varies=False)
    _check_prediction(task)
    return replace(task, challenge=Challenge(PREDICT))


def _versions(text: Text) -> list[str]:
    return list(text.by_language.values()) if isinstance(text, Translations) else [str(text)]


def _check_texts(titles: list[str], instructions: list[str]) -> None:
    if not all(map(str.strip, titles)):
        raise Refusal("Give the task a title.")
    if max(map(len, titles)) > MAX_TITLE:
        raise TooLarge("A task’s title can have up to %(most)s characters.", most=MAX_TITLE)
    if max(map(len, instructions)) > MAX_INSTRUCTIONS:
        raise TooLarge("Instructions can have up to %(most)s characters.", most=MAX_INSTRUCTIONS)


def _check_size(box: Box) -> None:
    if box.span > MAX_SIDE:
        raise TooLarge("A task’s board can be up to %(most)s × %(most)s.", most=MAX_SIDE)


def _check_challenge(challenge: Challenge, window: Box) -> None:
    if challenge.goal not in GOALS:
        raise Refusal("There is no goal called “%(name)s”.", name=excerpt(challenge.goal))
    numbers = GOALS[challenge.goal].numbers
    if numbers and challenge.number not in numbers:
        raise Refusal(
            "For this goal N must be from %(least)s to %(most)s.",
            least=numbers[0],
            most=numbers[-1],
        )
    if challenge.number and not numbers:
        raise Refusal("This goal has no N.")
    if challenge.most_cells is not None and not 1 <= challenge.most_cells <= MAX_SIDE**2:
        raise Refusal("The limit of cells must be from 1 to %(most)s.", most=MAX_SIDE**2)
    if challenge.area and not window.covers(challenge.area):
        raise Refusal("The allowed area must lie within the grid.")


def _check_prediction(task: Task) -> None:
    if task.board.rule.states > 2:
        raise Refusal("A prediction is ticked, so it needs a rule with only dead and live cells.")
    if task.window.span > MAX_PREDICTED_SIDE:
        raise Refusal(
            "A prediction’s grid can be up to %(most)s × %(most)s.", most=MAX_PREDICTED_SIDE
        )
    if task.varies and min(task.window[2:]) < SMALLEST_SIDE:
        raise Refusal(
            "To differ for each pupil, the grid must be at least %(least)s × %(least)s.",
            least=SMALLEST_SIDE,
        )
    if not (task.varies or task.board.cells):
        raise Refusal("Draw some cells to predict, or let each pupil have different ones.")
