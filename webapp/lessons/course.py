"""The lessons in order. One is finished when all its tasks are."""

from typing import NamedTuple

from ..life.messages import Message


class Lesson(NamedTuple):
    title: Message
    summary: Message
    tasks: frozenset[str]


def _tasks(names: str) -> frozenset[str]:
    return frozenset(names.split())


LESSONS = {
    "rules": Lesson(
        Message("The four rules"),
        Message("Everything in Life follows from counting neighbours."),
        _tasks("birth survival loneliness overpopulation"),
    ),
    "smallest": Lesson(
        Message("The smallest patterns"),
        Message("One, two and three cells. Predict a generation yourself."),
        _tasks("predict-corner predict-t"),
    ),
    "stable": Lesson(
        Message("Still lifes and oscillators"),
        Message("Patterns that stay as they are, or keep coming back."),
        _tasks("make-still-life make-oscillator"),
    ),
    "spaceships": Lesson(
        Message("Spaceships and guns"),
        Message("Patterns that travel, and what edges do to them."),
        _tasks("make-spaceship"),
    ),
    "emergence": Lesson(
        Message("Order from chaos"),
        Message("Small starts, long lives, and why scientists care."),
        _tasks("make-methuselah"),
    ),
    "logic": Lesson(
        Message("Life computes"),
        Message("NOT, AND and OR gates made of gliders."),
        _tasks("not-0 not-1 and-00 and-01 and-10 and-11 or-00 or-01 or-10 or-11"),
    ),
    "in-place": Lesson(
        Message("For programmers: the in-place step"),
        Message("One generation with no second matrix, cell by cell."),
        _tasks("answer"),
    ),
}
