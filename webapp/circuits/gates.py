"""Build logic gates from glider streams. A stream is true, and an empty lane is false.

Streams that cross destroy each other, so what survives of one means “this and not that”. Every gate
is made of such crossings, and uses each operand's stream once.
"""

from collections.abc import Callable
from dataclasses import replace

from .. import budget
from .formula import Constant, Formula, Variable
from .layout import Assembly, Lane, cross, eater_for
from .pieces import CROSSING, EARLY_CROSSING, FIRST_GLIDER, ORIGIN, REFLECTED, STEP, Piece
from .tokens import Operator

_GUN = Assembly((Piece("gun", ORIGIN),), ready=FIRST_GLIDER)
_LAG = 8  # the most generations between two gliders that destroy each other


def assemble(formula: Formula) -> Assembly:
    budget.tick()
    if isinstance(formula, Variable):
        assembly = _GUN | Assembly((Piece("eater", ORIGIN, switch=formula.name),))
    elif isinstance(formula, Constant):
        assembly = _GUN if formula.value else _GUN | Assembly((Piece("eater", ORIGIN),))
    else:
        assembly = _GATES[formula.operator](*map(assemble, formula.operands))
    return replace(assembly, node=formula)


def _and_not(this: Assembly, that: Assembly) -> Assembly:
    return (cross(this, ORIGIN, that, CROSSING) | eater_for(CROSSING)).later(_LAG)


def _not(a: Assembly) -> Assembly:
    return _and_not(_GUN, a)


def _and(a: Assembly, b: Assembly) -> Assembly:
    quick, slow = _quicker_first(a, b)
    return _and_not(slow, _not(quick))


def _nor(a: Assembly, b: Assembly) -> Assembly:
    quick, slow = _quicker_first(a, b)
    return _and_not(_not(quick), slow)


def _xnor(a: Assembly, b: Assembly) -> Assembly:
    """Build a gate that is true when its operands are equal.

    The operands cross. What is left of `a` is reflected to run beside what is left of `b`, and a
    gun fires across both. Its gliders get through only if nothing was left.
    """
    first = ORIGIN.ahead(-12)  # where the gun's stream meets the rest of b; a's is at ORIGIN
    rest_of_b = Lane(first.place(EARLY_CROSSING).ahead(-18), 18)
    rest_of_a = Lane(rest_of_b.start.place(CROSSING), 9)
    reflector = rest_of_a.start.ahead(rest_of_a.steps)
    turned = reflector.place(REFLECTED)  # in time to be destroyed too, given those two crossings
    operands = cross(a, rest_of_a.start, b, rest_of_b.start)
    equal = (
        operands.later(STEP * -rest_of_b.start.y)
        | Assembly((Piece("reflector", reflector),), (rest_of_a, rest_of_b))
        | eater_for(rest_of_b.start.ahead(rest_of_b.steps))
        | Assembly(lanes=(Lane(turned, -turned.y),))
        | eater_for(turned.ahead(-turned.y))
        | _GUN.led_to(ORIGIN, 21)
    )
    return equal.later(3 * _LAG)


def _quicker_first(a: Assembly, b: Assembly) -> tuple[Assembly, Assembly]:
    """Order two operands by delay, so that the slower can be given fewer crossings."""
    return (a, b) if a.ready <= b.ready else (b, a)


_GATES: dict[Operator, Callable[..., Assembly]] = {
    "not": _not,
    "and": _and,
    "nand": lambda a, b: _not(_and(a, b)),
    "xor": lambda a, b: _not(_xnor(a, b)),
    "xnor": _xnor,
    "or": lambda a, b: _not(_nor(a, b)),
    "nor": _nor,
    "implies": lambda a, b: _not(_and_not(a, b)),
    "iff": _xnor,
}
