"""Parse the ``@TREE`` section of a rule file, in which each line is a node's depth and children."""

import re

import numpy as np

from ... import budget
from ...messages import Message
from .neighbourhoods import MOORE, VON_NEUMANN
from .programs import RuleTree
from .sections import Line, Logic

_NEIGHBOURHOODS = {"4": VON_NEUMANN, "8": MOORE}
_PARAMETERS = ("num_states", "num_neighbors", "num_nodes")


def read(lines: list[Line]) -> Logic:
    given = {}
    for line in lines[1 : 1 + len(_PARAMETERS)]:
        key, _, value = line.text.partition("=")
        given[key.strip().lower()] = line._replace(text=value.strip())
    if missing := [name for name in _PARAMETERS if name not in given]:
        raise lines[0].error(Message("“%(name)s=” must come first.", name=missing[0]))
    states = given["num_states"].state_count()
    around = _NEIGHBOURHOODS[given["num_neighbors"].one_of(list(_NEIGHBOURHOODS))]

    depths: list[int] = []
    nodes = []
    for line in lines[1 + len(_PARAMETERS) :]:
        budget.tick()
        depth, *children = _numbers(line, states + 1)
        if depth == 1:
            line.state(str(max(children)), states)
        elif any(child >= len(depths) or depths[child] != depth - 1 for child in set(children)):
            raise line.error(Message("A node’s children must be earlier nodes, one level down."))
        depths.append(depth)
        nodes.append(children)
    if str(len(nodes)) != given["num_nodes"].text or depths[-1:] != [around.size + 1]:
        raise lines[-1].error(
            Message(
                "The tree must end with a root of depth %(depth)s, after as many nodes as "
                "num_nodes says. It has %(found)s.",
                depth=around.size + 1,
                found=len(nodes),
            )
        )
    return Logic(states, around, RuleTree(np.array(nodes, np.uint32), around.size + 1))


def _numbers(line: Line, count: int) -> list[int]:
    if not re.fullmatch(rf"(?:[0-9]{{1,9}}\s++){{{count}}}", line.text + " "):
        raise line.error(Message("A node must be %(count)s numbers.", count=count))
    return list(map(int, line.text.split()))
