"""Ask for confirmation before a change loses something, and say exactly what will go."""

from collections.abc import Sequence
from functools import reduce
from itertools import zip_longest
from operator import or_
from typing import NamedTuple

from flask import request

from ...life import Board
from ...life.cells import EMPTY
from ...life.rules import Rule
from ...messages import Conflict, Message, excerpt
from ..core import fields
from ..core.rule_names import rule_name


class Loss(NamedTuple):
    description: Message
    button: Message  # the label of the button that agrees to it
    amount: str  # changes whenever the loss does, so that an old answer is not taken for consent


class WouldLose(Conflict):
    """Ask the visitor to confirm. The form repeats the request, marked as confirmed."""

    def __init__(self, losses: Sequence[Loss], form: dict[str, str]) -> None:
        self.descriptions = [loss.description for loss in losses]
        self.button, self.form = losses[-1].button, form
        super().__init__(self.descriptions[0].template, **self.descriptions[0].values)


def confirm(*possible: Loss | None, **instead: str) -> None:
    """Raise `WouldLose` unless nothing is lost or the visitor has agreed to exactly these losses.

    Keyword arguments replace fields of the request in the question's form.
    """
    losses = [loss for loss in possible if loss]
    amounts = " ".join(loss.amount for loss in losses)
    if losses and fields.text("confirmed") != amounts:
        raise WouldLose(losses, request.form.to_dict() | instead | {"confirmed": amounts})


def cells_cut_off(before: Board, after: Board) -> Loss | None:
    """Describe the cells that do not fit inside the new edges, if there are any."""
    if not (lost := before.states.population - after.states.population):
        return None
    description = Message(
        "The pattern does not fit. Live cells that would be cut off: %(lost)s.", lost=lost
    )
    return Loss(description, Message("Cut them off"), str(lost))


def states_changed(before: Board, after: Board) -> Loss | None:
    """Describe the cells whose states the new rule lacks, if there are any."""
    pairs = zip_longest(before.states.planes, after.states.planes, fillvalue=EMPTY)
    count = reduce(or_, ((old - new) | (new - old) for old, new in pairs)).population
    if not count:
        return None
    description = _lost_states(before.rule, after.rule, count)
    return Loss(description, Message("Change the rule"), f"states:{count}")


def _lost_states(old: Rule, new: Rule, count: int) -> Message:
    name = excerpt(rule_name(new))
    if old.has_marks and not new.has_marks:
        return Message(
            "The rule %(rule)s has no marks or walls, so they are dropped. "
            "Cells affected: %(count)s.",
            rule=name,
            count=count,
        )
    return Message(
        "The rule %(rule)s lacks some of the cells’ states, so they are replaced. "
        "Cells affected: %(count)s.",
        rule=name,
        count=count,
    )
