"""A first lesson of 45 minutes: the rules, predicting by them, and then making things."""

from collections.abc import Iterable
from functools import cache

from ..life import Board
from ..life.box import Box
from ..messages import Message
from .challenges import Challenge
from .goals import FREE, PREDICT
from .labs import shape
from .tasks import Task


def missing_from(tasks: Iterable[Task]) -> list[Task]:
    """List the ready lesson's tasks that are not among these, comparing by title."""
    titles = {str(task.title) for task in tasks}
    return [task for task in ready_lesson() if str(task.title) not in titles]


@cache
def ready_lesson() -> tuple[Task, ...]:
    return (
        Task.of_lesson("rules"),
        Task(
            Message("Be the computer"),
            Message(
                "Count each cell’s eight neighbours, and tick the cells that will be alive next. "
                "Everyone has a different board."
            ),
            Challenge(PREDICT),
            window=Box(0, 0, 7, 7),
            varies=True,
        ),
        Task(
            Message("Standing still"),
            Message(
                "Draw a shape that never changes. Each live cell needs two or three neighbours, "
                "and no empty cell may have exactly three."
            ),
            Challenge("still-life", most_cells=8),
        ),
        Task(
            Message("There and back"),
            Message("Draw a shape that changes, and is back after two generations. Start small."),
            Challenge("period", 2, most_cells=8),
        ),
        Task(
            Message("One cell short"),
            Message("Add one cell in the marked area, so that the shape flies away."),
            Challenge("spaceship", most_cells=1, area=Box(3, 3, 5, 5)),
            Board(shape("2bo$3o!").moved(4, 5)),
        ),
        Task(
            Message("Vanishing act"),
            Message("This block would last for ever. Add a cell or two to make it all disappear."),
            Challenge("dies", 10, most_cells=2, area=Box(2, 2, 8, 8)),
            Board(shape("block").moved(5, 5)),
        ),
        Task(
            Message("Your own discovery"),
            Message("Draw anything, press Play and see what is left. Hand in your best find."),
            Challenge(FREE),
            window=Box(0, 0, 24, 24),
        ),
    )
