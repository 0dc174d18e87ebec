import pytest

from e2e.game import Game
from e2e.windows import Windows
from tests.browsers import launch_options
from tests.proxy import Proxy
from tests.servers import Server, Visitor

# Pages are too short-lived to gain from optimising scripts or emulating a graphics card.
_FRUGAL = ["--js-flags=--no-turbofan --no-maglev", "--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_type):
    if "channel" in browser_type_launch_args:
        return browser_type_launch_args
    return browser_type_launch_args | launch_options(browser_type, *_FRUGAL)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), max_boards=1000) as running:
        with Visitor(running) as early:  # so that no test waits for the kernels to load
            early.post("step", generations="1e9")
        yield running


@pytest.fixture(scope="session")
def windows(browser):
    return Windows(browser)


@pytest.fixture
def visit(windows, server):
    """Open the app as a new visitor. A script error or blocked resource fails the test."""
    taken = []

    def visit(path="/", at=server, **options):
        taken.append(windows.take(base_url=at.url, **options))
        taken[-1].page.goto(path)
        return Game(taken[-1].page)

    yield visit
    errors = [error for window in taken for error in window.errors]
    for window in taken:
        windows.give_back(window)
    assert errors == []


@pytest.fixture
def game(visit):
    return visit().ready()


@pytest.fixture(scope="session")
def proxy(server):
    with Proxy(server) as running:
        yield running


@pytest.fixture
def link(proxy, visit):
    """Give a test a proxy that it can slow down. The proxy is restored before the pages close."""
    yield proxy
    proxy.mend()


@pytest.fixture
def far(visit, link):
    return visit(at=link).ready()


@pytest.fixture
def phone(visit):
    return visit(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True).ready()
