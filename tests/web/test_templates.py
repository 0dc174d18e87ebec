"""Templates get finished data. A fixture in conftest.py checks that in every test of the app."""

from flask import render_template_string

from webapp.lessons.gates import gate
from webapp.web.core.services import store


def test_a_template_that_queries_or_steps_is_noticed(app, template_work):
    with app.test_request_context():
        store().tasks.listed("none")
        render_template_string("{{ 1 + 1 }}")
        assert template_work == []
        render_template_string("{{ tasks.listed('none') }}", tasks=store().tasks)
        render_template_string("{{ gate.settled('0').population }}", gate=gate("not"))
    assert [work.split()[2] for work in template_work] == ["SELECT", "advance"]
    template_work.clear()
