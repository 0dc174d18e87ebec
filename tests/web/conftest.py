import pytest

from tests.web.player import Player
from webapp.settings import Settings
from webapp.web.app import build
from webapp.web.board import autoplay, explore, jumps


@pytest.fixture(autouse=True)
def ample_time(monkeypatch):
    """No result depends on the machine's speed. Tests of running out use `short_slices`."""
    for module in (autoplay, explore, jumps):
        for name in vars(module):
            if name.endswith("_SECONDS"):
                monkeypatch.setattr(module, name, 60)


@pytest.fixture
def short_slices(ample_time, monkeypatch):
    monkeypatch.setattr(jumps, "_SLICE_SECONDS", 0.01)
    monkeypatch.setattr(jumps, "_PLAIN_POST_SECONDS", 0.01)


@pytest.fixture
def make_app(tmp_path):
    apps = []

    def make_app(**settings):
        apps.append(build(Settings(data=str(tmp_path), **settings)))
        apps[-1].testing = True
        return apps[-1]

    yield make_app
    for app in apps:
        app.extensions["lifeboard"].store.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def player(app):
    return Player(app)
