"""/collisions: what two objects make, lane against timing.

The address says everything, so a table can be passed on. Each request fills in a little more
of it, and the page asks again until it is whole; so a table stops when its page is closed.
"""

from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from ..analysis import collisions
from ..analysis.collisions import Collision, approaches, colliding_object
from ..analysis.interactions import MAX_GENERATIONS
from ..analysis.periodic_objects import Cycle
from ..analysis.walls import base_rule
from ..caching import Cache
from ..formats import Pattern, posting, rle
from ..library import KINDS, collision_table
from ..library.collision_table import CollisionTable, is_collidable
from ..library.entries import built_in
from ..life.rules import Rule
from ..messages import Refusal, excerpt
from ..store.access import Permission
from .core import errors, fields
from .core.language import translate
from .core.library import library_entry
from .core.scheduling import seconds_left
from .core.services import budgets
from .core.visitor import is_htmx

blueprint = Blueprint("collisions", __name__, url_prefix="/collisions")
blueprint.add_app_template_test(is_collidable, "collidable")

_ROLES = ("first", "second")
_USUAL = "glider"
_COLLISION_BYTES = 20_000

_tables: Cache[CollisionTable] = Cache(64 << 20, 3600, lambda t: _COLLISION_BYTES * t.progress[1])


@blueprint.get("", needs=Permission.PUBLIC)
def show() -> ResponseReturnValue:
    try:
        context, status = _filled(), 200
    except Refusal as refusal:  # beside the form, which keeps what was pasted
        context, status = {"cause": translate(refusal.message)}, errors.status_of(refusal)
    page = render_template(
        "collisions/results.html" if is_htmx() else "collisions/page.html",
        chosen={role: fields.text(role) or _USUAL for role in _ROLES},
        kinds={kind: KINDS[kind] for kind in collision_table.KINDS},
        choices=list(filter(is_collidable, built_in())),
        limits=collisions,
        generations=MAX_GENERATIONS,
        opening=_opening,
        **context,
    )
    # The scripts would drop a failed fragment, and this one must replace the last table.
    return page, 200 if is_htmx() else status


def _filled() -> dict[str, Any]:
    first, second = _objects()
    ways = approaches(first, second)
    # An angle that was chosen for other objects gives way.
    angle = fields.integer("angle", 90)
    angle = angle if angle in ways else max(ways)
    table = _tables.get((first, second, angle)) or CollisionTable(first, ways[angle])
    _tables.put((first, second, angle), table)
    if not fields.text("stop"):
        table.fill(seconds_left(budgets().slice))
    products, objects = table.products(), table.objects()
    known = [id for id, _, _ in (*products, *objects)]
    wanted = fields.text("product") if fields.text("product") in known else ""
    return {
        "table": table,
        "angles": list(ways),
        "angle": angle,
        "products": products,
        "objects": objects,
        "wanted": wanted,
    }


def _objects() -> tuple[Cycle, Cycle]:
    """What is pasted stands in for the library's, and brings its rule."""
    texts = {role: fields.text(f"{role}_text").strip() for role in _ROLES}
    pasted = {role: posting.from_address(text).board for role, text in texts.items() if text}
    rules = list(dict.fromkeys(base_rule(board.rule) for board in pasted.values()))
    if len(rules) > 1:
        raise Refusal(
            "The two objects have different rules: %(one)s and %(other)s.",
            one=excerpt(rules[0].notation),
            other=excerpt(rules[1].notation),
        )

    def chosen(role: str) -> Cycle:
        if role in pasted:
            return colliding_object(pasted[role])
        board = library_entry(fields.text(role) or _USUAL).pattern().board
        return colliding_object(replace(board, rule=rules[0]) if rules else board)

    return chosen("first"), chosen("second")


def _opening(collision: Collision, rule: Rule) -> str:
    """The address that opens it on a board."""
    return url_for("my_boards.latest", pattern=rle.write(Pattern(collision.board(rule))).decode())
