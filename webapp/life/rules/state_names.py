"""The names shown for a rule's cell states, such as "alive" or "dying"."""

from ...messages import Message
from .rule import Rule
from .rule_files import RuleFile

_DEAD, _ALIVE = Message("dead"), Message("alive")
_MARK_NAMES = [
    Message("dead, was alive"),
    Message("marked, alive"),
    Message("marked, dead"),
    Message("alive from the start"),
    Message("wall"),
    Message("trail stopper, alive"),
    Message("trail stopper, dead"),
    Message("alive, with trail %(number)s", number=2),
    Message("trail %(number)s", number=2),
    Message("alive, with trail %(number)s", number=3),
    Message("trail %(number)s", number=3),
    Message("alive, no trail, colour %(number)s", number=1),
    Message("vanishing label"),
    Message("alive, no trail, colour %(number)s", number=2),
    Message("removable label"),
    Message("alive, no trail, colour %(number)s", number=3),
    Message("cycling label %(number)s", number=1),
    Message("alive, no trail, colour %(number)s", number=4),
    Message("cycling label %(number)s", number=2),
    Message("alive, no trail, colour %(number)s", number=5),
    Message("cycling label %(number)s", number=3),
    Message("alive, no trail, colour %(number)s", number=6),
    Message("hidden label"),
    Message("alive, no trail, colour %(number)s", number=7),
]


def state_names(rule: Rule) -> list[Message]:
    if rule.has_marks:
        return [_DEAD, _ALIVE, *_MARK_NAMES][: rule.states]
    if not rule.has_fading:
        return [_name(rule, state) for state in range(rule.states)]
    if (steps := rule.states - 2) == 1:
        return [_DEAD, _ALIVE, Message("dying")]
    dying = [
        Message("dying, %(step)s of %(steps)s", step=step + 1, steps=steps) for step in range(steps)
    ]
    return [_DEAD, _ALIVE, *dying]


def _name(rule: Rule, state: int) -> Message:
    """Name a state, using the rule file's own name for it (translated if built in) if any."""
    own = rule.state_names if isinstance(rule, RuleFile) else {}
    if template := own.get(state, "").replace("%", "%%"):
        return Message(template)
    if rule.states == 2:
        return _ALIVE if state else _DEAD
    return Message("state %(state)s", state=state)
