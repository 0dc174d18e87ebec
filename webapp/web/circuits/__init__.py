"""/circuits: a formula, and the Life pattern that computes it.

The address holds the formula, and the form holds the running board, as in a lesson.
So nothing is stored, and any process can answer.
"""

from typing import Any

from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ...circuits import formula
from ...circuits.examples import EXAMPLES
from ...circuits.files import described, title
from ...circuits.tokens import Mistake
from ...exports import EXPORTS
from ...formats import Pattern
from ...life import Board
from ...store.access import Permission
from ...viewing.opening_view import OpeningView
from ...viewing.playing import Source
from ...viewing.reels import build_reel
from ..core import fields
from ..core.downloads import attachment
from ..core.scheduling import can_wait
from ..core.visitor import is_htmx
from ..new_boards import open_in_editor, shortened
from . import selected_circuit
from .pictures import Picture
from .selected_circuit import Subject
from .simulation import Run

blueprint = Blueprint("circuits", __name__, url_prefix="/circuits")

_RATE_IN_EDITOR = 60  # at the usual speed, a change would take minutes
_LONGEST_CAPTION = 400


@blueprint.context_processor
def _known() -> dict[str, Any]:
    return {
        "examples": EXAMPLES,
        "limits": formula,
        "query": selected_circuit.query,
        "trunk": selected_circuit.trunk,
    }


@blueprint.get("", needs=Permission.PUBLIC)
def show() -> ResponseReturnValue:
    try:
        subject = selected_circuit.asked()
    except Mistake as mistake:
        return render_template("circuits/mistake.html", mistake=mistake), 400
    return _shown("page", subject, _begun(subject).arrived())


@blueprint.post("", needs=Permission.PUBLIC)
def operate() -> ResponseReturnValue:
    subject = selected_circuit.asked()
    run = Run.seen(subject, _row(subject, fields.text("row")))
    is_playing = bool(fields.text("seen"))
    before = run.row
    match fields.text("action").split():
        case ["more"]:
            return _shown("more", subject, run, run.later("after"))
        case ["edit"]:
            return _in_editor(run)
        case ["play" | "pause" as action]:
            is_playing = action == "play"
        case ["skip"]:
            run = run.arrived()
        case ["flip", name] if name in subject.variables:
            run = run.set({name: not run.switches[name]})
        case ["set", row]:
            run = run.set(subject.values(_row(subject, row)))
        case [_, *_]:
            raise fields.wrong("action")
    # While nothing moves, a change arrives at once, so that the lamp agrees with the switches.
    if run.row != before and not is_playing:
        run = run.arrived()
    if not is_htmx():
        state: dict[str, Any] = subject.query | {
            "row": run.row,
            "part": fields.text("part") or "-1",
        }
        return _shown("page", subject, run, back=url_for(".show", **state))
    return _shown("bench", subject, run, run.board if is_playing else None)


@blueprint.get("/table", needs=Permission.PUBLIC)
@can_wait
def table() -> str:
    """Apart from the page, as a large circuit's takes seconds."""
    subject = selected_circuit.asked()
    if is_htmx():
        return render_template("circuits/table.html", subject=subject, table=subject.table())
    return _shown("page", subject, _begun(subject).arrived(), table=subject.table())


@blueprint.get("/export.rle", needs=Permission.PUBLIC)
def export() -> Response:
    subject, rle = selected_circuit.asked(), EXPORTS["rle"]
    values = subject.values(_row(subject, fields.text("row")))
    pattern = described(subject.circuit, subject.texts, values)
    return attachment(rle.write(pattern), pattern.name, rle.suffix, rle.media_type)


def _in_editor(run: Run) -> ResponseReturnValue:
    """The board has no labels, so a caption says where the parts are, and comments keep it."""
    legend = render_template("circuits/legend.html", subject=run.subject)
    lines = [Markup(paragraph).striptags() for paragraph in legend.split("<p>")[1:]]
    pattern = Pattern(run.board, title(run.subject.texts), comments=tuple(lines))
    staging = OpeningView(
        rate=_RATE_IN_EDITOR, caption=shortened(" ".join(lines), _LONGEST_CAPTION)
    )
    return open_in_editor(pattern, staging=staging)


def _begun(subject: Subject) -> Run:
    return Run.begun(subject, _row(subject, fields.text("row")))


def _row(subject: Subject, bits: str) -> str:
    count = len(subject.variables)
    if bits and (len(bits) != count or bits.strip("01")):
        raise fields.wrong("row")
    return bits or "0" * count


def _shown(
    template: str, subject: Subject, run: Run, plays_from: Board | None = None, **more: object
) -> str:
    parts = subject.circuit.parts
    chosen = fields.integer("part", -1, range(-1, len(parts)))
    picture = Picture(subject.circuit, parts[chosen] if chosen >= 0 else None)
    reel = None
    if plays_from:
        reel = build_reel(Source(plays_from), picture.display, run.speed, fields.seconds_ahead())
    return render_template(
        f"circuits/{template}.html", subject=subject, run=run, picture=picture, reel=reel, **more
    )
