"""Which kind of kernel a rule needs.

What a rule does decides, and not how it was written: a rule file that holds Conway's rule
runs as fast as B3/S23.
"""

from ...caching import memoized
from ..board import Board
from ..rules import Rule
from ..rules.programs import transitions_of
from ..rules.two_state import TwoState

SURVIVAL_SHIFT = 9  # the first of its bits
NOT_TOTALISTIC = -1


def is_bitwise(rule: Rule) -> bool:
    """Whether a bit for each cell will do, and only the nearest cells matter."""
    is_steady = not (rule.alternates or rule.fills_emptiness)
    return rule.states == 2 and rule.neighbourhood.reach == 1 and is_steady


@memoized(64)
def rule_transitions(rule: Rule) -> bytes:
    return transitions_of(rule.program())


@memoized(64)
def totalistic_bits(transitions: bytes) -> int:
    """A bit for each count of neighbours, births first, if that is all that matters."""
    rule = TwoState(transitions)
    bits = sum(1 << n for n in rule.birth) + sum(1 << (SURVIVAL_SHIFT + n) for n in rule.survival)
    return bits if rule.is_totalistic else NOT_TOTALISTIC


def kind_of(board: Board) -> str:
    """Bitwise rules go by "counts" or by a "diagram"; all else by the name of its program."""
    rule = board.rule
    if is_bitwise(rule) and (not board.edges or board.edges.is_plain):
        return "diagram" if totalistic_bits(rule_transitions(rule)) == NOT_TOTALISTIC else "counts"
    return "RuleTree" if rule.alternates else type(rule.program()).__name__
