"""The lesson on gates: its circuits, its challenge, and progress from before the challenge."""

from dataclasses import replace

import pytest

from tests.web.player import HTMX, words
from tests.web.room import Room
from webapp.lessons.gates import GATES, attempt, gate
from webapp.lessons.tasks import Task
from webapp.life import advance
from webapp.store.classroom.submission import SubmissionState

TRUTH = {"not": "10", "and": "0001", "or": "0111"}
ROWS = [f"{id}-{row:0{len(bits) // 2}b}" for id, bits in TRUTH.items() for row in range(len(bits))]
RIGHT = "a and b and c or not (a or b or c)"


def check(player, formula):
    fields = {"lesson": "logic", "formula": formula}
    return player.client.post("/learn/formula", data=fields, headers=HTMX)


def store_progress(app, player, tasks):
    with player.client.session_transaction() as session:
        for task in tasks:
            app.extensions["lifeboard"].store.visitors.finish_task(session["id"], task)


def run_row(post, task):
    id, row = task.split("-")
    switches = {name: "on" for name, bit in zip("ab", row, strict=False) if bit == "1"}
    return post(f"gate/{id}", lesson="logic", action="play", **switches)


@pytest.fixture
def room(app):
    room = Room(app)
    [room.ids["logic"]] = room.store.tasks.add(room.member, [Task.of_lesson("logic")])
    return room


@pytest.mark.parametrize("id", GATES)
def test_every_row_of_every_gate(id):
    bench = gate(id)
    assert "".join(map(str, bench.truth.values())) == TRUTH[id]
    for row, output in bench.truth.items():
        board = bench.settled(row)
        assert {bench.circuit.reads(advance(board, later)) for later in range(30)} == {(output,)}


@pytest.mark.parametrize("formula", [RIGHT, "!((a^b)|(b^c))", "А и В и С или не (А или В или С)"])
def test_any_right_formula_passes(player, formula):
    reply = words(check(player, formula))
    assert "Well done" in reply
    assert "Tasks done: 1 of 11" in reply


def test_wrong_rows_are_named(player):
    reply = words(check(player, "not (c xor a)"))
    assert "a = 0, b = 1, c = 0 gives 1, not 0 a = 1, b = 0, c = 1 gives 1, not 0" in reply
    assert (reply.count("gives"), "Tasks done: 0" in reply) == (2, True)


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("a or rain", "a or <mark>rain</mark>"),
        ("a <b>", "a <mark>&lt;</mark>b&gt;"),
        ("", "Type a"),
    ],
)
def test_a_mistake_is_marked(player, formula, shown):
    assert shown in check(player, formula).text


def test_whoever_finished_the_lesson_before_it_had_a_challenge_has_finished_it(app, player):
    store_progress(app, player, ROWS[1:])
    page = player.client.get("/learn/logic")
    assert ("Tasks done: 9 of 11" in page.text, page.text.count("<b>?</b>")) == (True, 1)
    store_progress(app, player, ROWS[:1])
    assert "Lesson complete" in player.client.get("/learn/logic").text
    assert "Done" in words(player.client.get("/learn"))


def test_a_pupil_goes_on_from_stored_rows_and_needs_the_challenge(room):
    def post(path, **fields):
        return room.ann.post(f"tasks/{room.ids['logic']}/{path}", **fields)

    room.store.submissions.change(
        room.ann.id, room.ids["logic"], lambda w: replace(w, finished=ROWS[2:])
    )
    run_row(post, ROWS[0])
    assert "Tasks done: 10 of 11" in run_row(post, ROWS[1]).text
    for _ in range(3):
        assert room.state("logic") is SubmissionState.WORKING
        post("formula", lesson="logic", formula="a")
    assert room.state("logic") is SubmissionState.STUCK
    assert room.work("logic").form_board.board == attempt("a").settled("000")
    post("formula", lesson="logic", formula=RIGHT)
    assert room.state("logic") is SubmissionState.DONE


def test_a_pupil_who_had_finished_stays_done(room):
    finished = {"finished": ROWS, "verdict": "right"}
    room.store.submissions.change(
        room.ann.id, room.ids["logic"], lambda work: replace(work, **finished)
    )
    for formula in ("a", RIGHT):
        reply = room.post("logic", "formula", lesson="logic", formula=formula)
        assert (room.state("logic"), "Lesson complete" in reply.text) == (
            SubmissionState.DONE,
            True,
        )


@pytest.mark.parametrize(("formula", "is_right"), [("Y = abc + a'b'c'", True), ("1", False)])
def test_textbook_notation_is_marked_too(player, formula, is_right):
    reply = check(player, formula)
    assert (reply.status_code, "all eight rows are right" in reply.text) == (200, is_right)
