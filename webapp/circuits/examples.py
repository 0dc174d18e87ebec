"""The example circuits, from one gate to a two-bit adder."""

from typing import NamedTuple

from ..messages import Message


class Example(NamedTuple):
    title: Message
    summary: Message
    formulas: tuple[str, ...]  # one for each lamp
    # For an adder, the variables of each number. They and the lamps begin with the highest digit.
    addends: tuple[tuple[str, ...], ...] = ()


EXAMPLES = {
    "not": Example(
        Message("One gate"),
        Message("The lamp is lit until the gliders of a shoot its stream down."),
        ("not a",),
    ),
    "and": Example(
        Message("Both at once"),
        Message("The lamp is lit only when both switches are on."),
        ("a and b",),
    ),
    "veto": Example(
        Message("A veto"),
        Message("Either a or b lights the lamp, unless c forbids it."),
        ("(a or b) and not c",),
    ),
    "xor": Example(
        Message("A staircase light"),
        Message("Flipping either switch changes the lamp: this is exclusive or."),
        ("a xor b",),
    ),
    "selector": Example(
        Message("A selector"),
        Message("The lamp follows a while s is off, and b while s is on."),
        ("(a and not s) or (b and s)",),
    ),
    "majority": Example(
        Message("A majority vote"),
        Message("The lamp is lit when at least two of the three say yes."),
        ("(a and b) or (a and c) or (b and c)",),
    ),
    "adder": Example(
        Message("A two-bit adder"),
        Message(
            "Set two numbers from 0 to 3 in binary. The lamps, worth 4, 2 and 1, show the sum."
        ),
        ("(a1 and b1) or ((a1 or b1) and a0 and b0)", "a1 xor b1 xor (a0 and b0)", "a0 xor b0"),
        addends=(("a1", "a0"), ("b1", "b0")),
    ),
}
