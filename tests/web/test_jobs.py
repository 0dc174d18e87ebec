"""Analyses that go on in the background after their request."""

import threading
from unittest.mock import patch

from tests.web.player import Player, field, words
from webapp import budget
from webapp.store.jobs import Jobs
from webapp.web.board import explore


def run_jobs_at_once(app):
    scheduler = app.extensions["lifeboard"].scheduler

    def in_background(job):
        thread = threading.Thread(target=job)
        thread.start()
        thread.join()

    return patch.object(scheduler, "in_background", in_background)


def test_a_job_that_fails_says_so_and_is_not_started_again(make_app, monkeypatch, caplog):
    starts = []

    def failing(board):
        starts.append(board)
        yield 1
        raise ZeroDivisionError

    monkeypatch.setattr(explore, "census", failing)
    app = make_app({"slice": 0})
    player = Player(app)
    with run_jobs_at_once(app):
        job = field(player.htmx("census"), "job")
        for _ in range(2):
            assert "Something went wrong" in words(player.htmx("census", job=job))
    assert len(starts) == 2  # in the first request, and in the job
    assert "ZeroDivisionError" in caplog.text


def test_a_job_reports_and_can_be_stopped_in_the_middle_of_one_long_step(make_app, monkeypatch):
    ticks = []

    def one_long_step(board):
        yield 1
        for tick in range(100):
            budget.tick()
            ticks.append(tick)

    monkeypatch.setattr(explore, "census", one_long_step)
    monkeypatch.setattr(Jobs, "report", lambda *_: len(ticks) < 5)
    app = make_app({"slice": 0})
    with run_jobs_at_once(app):
        Player(app).htmx("census")
    assert len(ticks) == 5
