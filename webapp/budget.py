"""How work says what it costs, as it goes.

Long loops `tick`, and whatever is about to fill much memory makes a `claim`. Alone these do
nothing. Under a server's scheduler either may wait for other work, or raise a Refusal.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .messages import TooLarge


class Budget:
    """Without any limit."""

    def tick(self) -> None:
        pass

    def claim(self, nbytes: int) -> None:
        pass

    def give_way(self) -> None:
        pass


_UNLIMITED = Budget()
_current = ContextVar("budget", default=_UNLIMITED)


@contextmanager
def within(budget: Budget) -> Iterator[None]:
    token = _current.set(budget)
    try:
        yield
    finally:
        _current.reset(token)


def out_of_time(seconds: float) -> TooLarge:
    return TooLarge("That would take the server more than %(seconds)s s.", seconds=int(seconds))


def current() -> Budget:
    return _current.get()


def tick() -> None:
    _current.get().tick()


def claim(nbytes: int) -> None:
    _current.get().claim(nbytes)


def give_way() -> None:
    """Let other work use the processor, because this work is about to wait for the disk."""
    _current.get().give_way()
