"""Every route in the route map, with an address and fields that suit it."""

from flask import url_for

from tests.reference import GLIDER
from tests.web.classroom import Pupil, Teacher
from webapp.lessons.ready import ready_lesson
from webapp.store.access import Member

ARGUMENTS = {
    "format": "rle",
    "token": "none",
    "text": "none",
    "lesson": "rules",
    "filename": "logo.svg",
    "version": 1,
    "search_id": "none",
    "key": "none",
}
IDS = {"gates.run": "and", "labs.predict": "predict-t"}
WELL_FORMED = {
    **dict.fromkeys(["x", "y", "dx", "dy", "alive", "generation", "generations", "start"], "1"),
    **dict.fromkeys(["width", "height", "density", "length", "speed", "factor", "to_x"], "10"),
    **{"run": "a", "box": "0 0 5 5", "cells": "1,1", "how": "flip", "text": GLIDER, "rule": "Life"},
    **{"edges": "torus", "kind": "copy", "token": "t", "language": "ru", "confirmed": "1"},
    **{"lesson": "rules", "matrix": "[[1]]", "writes": "0", "row": "00", "name": "n", "seed": "s"},
    **{"code": "0" * 9, "open": "1", "paused": "0", "place": "1"},
}


class School:
    """A class with a lesson, a prediction and a goal, on which Ann is at work."""

    def __init__(self, app, client=None):
        self.store = app.extensions["lifeboard"].store
        self.teacher = Teacher(app, "Class1", client)
        self.ann = Pupil(self.teacher, "Ann1", client)
        self.tasks = self.store.tasks.add(Member(self.teacher.class_id), ready_lesson()[:3])
        self.board = self.ann.get(f"/tasks/{self.tasks[2]}").location
        self.fields = WELL_FORMED | {"pupil": self.ann.id, "task": self.tasks[2]}

    def ids(self, rule):
        task = (
            1 if ".predicting." in rule.endpoint else 0 if ".task_routes." in rule.endpoint else 2
        )
        return {
            "class_id": self.teacher.class_id,
            "pupil_id": self.ann.id,
            "task_id": self.tasks[task],
            "board_id": self.board.split("/")[-1],
        }


def rules(app, method):
    """Those that remove something come last."""
    found = (rule for rule in app.url_map.iter_rules() if method in rule.methods)
    return sorted(found, key=lambda rule: ("erase" in rule.rule, "remove" in rule.rule))


def address(app, rule, **ids):
    id = next((id for end, id in IDS.items() if rule.endpoint.endswith(end)), "block")
    known = ARGUMENTS | {"id": id} | ids
    with app.test_request_context():
        return url_for(rule.endpoint, **{name: known[name] for name in rule.arguments})


def own_address(app, rule, player, school=None):
    """On the player's board; or in a class of which the player is teacher and pupil."""
    if "class_id" in rule.arguments:
        return address(app, rule, **(school or School(app, player.client)).ids(rule))
    return address(app, rule, board_id=player.url.split("/")[-1])


def routes(app, player, method):
    found = rules(app, method)
    yield from ((r, own_address(app, r, player)) for r in found if "class_id" not in r.arguments)
    school = School(app, player.client)  # only now, as the browser may have been forgotten
    yield from (
        (r, own_address(app, r, player, school)) for r in found if "class_id" in r.arguments
    )
