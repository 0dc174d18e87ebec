"""Long analyses are generators: they yield their progress often, and return their result."""

import time
from collections.abc import Generator
from typing import Generic, TypeVar

from .. import budget

Result = TypeVar("Result")

Steps = Generator[int, None, Result]


class Runner(Generic[Result]):
    """Runs an analysis a little at a time."""

    def __init__(self, steps: Steps[Result]) -> None:
        self._steps = steps
        self.progress = 0
        self.result: Result | None = None

    def run(self, seconds: float) -> Result | None:
        deadline = time.monotonic() + seconds
        try:
            while self.result is None:
                budget.tick()
                self.progress = next(self._steps)
                if time.monotonic() > deadline:
                    break
        except StopIteration as end:
            self.result = end.value
        return self.result


def finish(steps: Steps[Result]) -> Result:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
