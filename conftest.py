"""Choose which tests a run includes, for both the unit tests and the browser tests."""

from tests import sweeps


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="run the first test of each file, passing over browser tests and slow ones",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes several seconds, so --quick leaves it out")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("quick"):
        return
    first_of_file = {}
    for item in items:
        if not (item.get_closest_marker("slow") or item.nodeid.startswith("e2e/")):
            first_of_file.setdefault(item.path, item)
    chosen = list(first_of_file.values())
    config.hook.pytest_deselected(items=list(set(items).difference(chosen)))
    items[:] = chosen


def pytest_terminal_summary(terminalreporter):
    if not sweeps.IS_EXHAUSTIVE:
        terminalreporter.write_line(f"Cases were sampled with SWEEP_SEED={sweeps.SEED}")
