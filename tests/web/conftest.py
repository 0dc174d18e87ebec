import pytest

from tests.web.player import Player
from webapp.settings import Settings
from webapp.web.app import build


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
