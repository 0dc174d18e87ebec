"""What a drawing can be asked to do. A new goal is a judge and an entry of `GOALS`.

A judge is given what became of the drawing, and says why that falls short, if it does. When the
drawing could not be followed far enough to tell, the judge returns `UNDECIDED`.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..analysis.identify_result import Identity
from ..messages import Message

PREDICT = "predict"
FREE = "free"

_PERIODS = range(2, 1001)
_GENERATIONS = range(1, 5001)

_NO_RETURN = Message(
    "It does not come back to what you drew; the task needs the whole shape to return."
)
UNDECIDED = Message("It is too big or too lively to be checked.")


class Goal(NamedTuple):
    label: Message  # in the teacher's menu
    by_hand: Message  # how to mark it on paper, for the answer key
    judge: Callable[[Identity, int], Message | None] = lambda found, number: None
    numbers: range | None = None  # that N may be, if the goal has one
    wording: Message | None = None  # for the pupil, with N in its place
    ends_at_number: bool = False  # what happens after generation N makes no difference
    kind: str = ""  # of the library's patterns that are likeliest to meet it


def _is_unknown_at(generation: float, found: Identity) -> bool:
    """Say whether the search gave up before it reached that generation."""
    return found.kind == "unknown" and found.searched < generation


def _still_life(found: Identity, _: int) -> Message | None:
    if _is_unknown_at(1, found):
        return UNDECIDED
    if found.kind != "still life":
        return Message("It changes; the task needs every cell to stay as it is.")
    return None


def _oscillator(found: Identity, period: int) -> Message | None:
    if _is_unknown_at(period or math.inf, found):
        return UNDECIDED
    if not found.returns:
        return _NO_RETURN
    if found.kind == "still life":
        return Message("It never changes; the task needs it to change and then come back.")
    if found.kind == "spaceship":
        return Message("It travels; the task needs it to come back in the same place.")
    if period and found.period != period:
        return Message("The task needs a period of exactly %(needed)s.", needed=period)
    return None


def _spaceship(found: Identity, _: int) -> Message | None:
    if found.kind == "unknown":
        return UNDECIDED
    if not found.returns:
        return _NO_RETURN
    if found.kind != "spaceship":
        return Message("It stays in one place; the task needs it to travel.")
    return None


def _dies(found: Identity, last: int) -> Message | None:
    if _is_unknown_at(last, found):
        return UNDECIDED
    if found.kind != "dies" or found.searched > last:
        return Message(
            "There are still live cells at generation %(needed)s; the task needs none.", needed=last
        )
    return None


def _lasts(found: Identity, last: int) -> Message | None:
    if _is_unknown_at(last, found):
        return UNDECIDED
    return _over_too_soon(found.searched, last) if found.kind == "dies" else None


def _keeps_changing(found: Identity, last: int) -> Message | None:
    if found.kind == "unknown":
        # Had it settled by then, so long a search would have seen it, or at least its rhythm.
        is_long_enough = found.searched > 2 * last + 500 and not found.overlooks_guns
        # A rhythm alone proves nothing: cells can keep changing while their number repeats.
        return None if is_long_enough and found.chaotic_generations > last else UNDECIDED
    if found.kind in ("puffer", "rake", "grows"):  # it never settles
        return None
    # The gun began in chaos, or with chaos beside it.
    if found.kind == "gun" and found.chaotic_generations:
        return _over_too_soon(found.chaotic_generations, last)
    if found.lifespan is None:
        return Message(
            "It repeats from the very start; "
            "the task needs more than %(needed)s generations of change.",
            needed=last,
        )
    return _over_too_soon(found.lifespan, last)


def _over_too_soon(lifespan: int, last: int) -> Message | None:
    if lifespan > last:
        return None
    return Message(
        "It is all over at generation %(generation)s; the task needs more than %(needed)s.",
        generation=lifespan,
        needed=last,
    )


GOALS = {
    PREDICT: Goal(Message("Predict the next generation"), Message("Every cell must be as shown.")),
    "still-life": Goal(
        Message("Make a still life"),
        Message("Check that generation 1 is the same as the drawing."),
        _still_life,
        kind="still life",
    ),
    "oscillator": Goal(
        Message("Make an oscillator"),
        Message("Check that the drawing changes, and then comes back in the same place."),
        _oscillator,
        kind="oscillator",
    ),
    "period": Goal(
        Message("Make an oscillator of period N"),
        Message(
            "Check that the drawing first comes back, in the same place, at generation %(number)s."
        ),
        _oscillator,
        _PERIODS,
        Message("Make an oscillator of period %(number)s"),
        kind="oscillator",
    ),
    "spaceship": Goal(
        Message("Make a spaceship"),
        Message("Check that the whole drawing comes back in another place."),
        _spaceship,
        kind="spaceship",
    ),
    "dies": Goal(
        Message("Die out by generation N"),
        Message("Check that generation %(number)s is empty."),
        _dies,
        _GENERATIONS,
        Message("Leave no live cells by generation %(number)s"),
    ),
    "lasts": Goal(
        Message("Last beyond generation N"),
        Message("Check that generation %(number)s is not empty."),
        _lasts,
        _GENERATIONS,
        Message("Still have live cells at generation %(number)s"),
        ends_at_number=True,
    ),
    "keeps-changing": Goal(
        Message("Stay unsettled beyond generation N"),
        Message("Check that it has not died out or begun to repeat by generation %(number)s."),
        _keeps_changing,
        range(1, 2001),
        Message("Stay unsettled beyond generation %(number)s"),
        kind="methuselah",
    ),
    FREE: Goal(Message("Free work"), Message("Any drawing will do.")),
}
