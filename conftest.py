"""Choose which tests a run includes, for both the unit tests and the browser tests."""

from collections import defaultdict

from tests import sweeps

QUICK_TESTS_PER_FILE = 2


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help=f"run one case of the first {QUICK_TESTS_PER_FILE} tests in each file, "
        "passing over browser tests and those that are marked slow",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes several seconds, so --quick leaves it out")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("quick"):
        return
    files = defaultdict(dict)
    for item in items:
        tests = files[item.path]
        is_slow = item.get_closest_marker("slow") or item.nodeid.startswith("e2e/")
        if len(tests) < QUICK_TESTS_PER_FILE and not is_slow:
            tests.setdefault(item.originalname, item)
    chosen = [item for tests in files.values() for item in tests.values()]
    config.hook.pytest_deselected(items=list(set(items).difference(chosen)))
    items[:] = chosen


def pytest_terminal_summary(terminalreporter):
    if not sweeps.IS_EXHAUSTIVE:
        terminalreporter.write_line(f"Cases were sampled with SWEEP_SEED={sweeps.SEED}")
