"""How to launch Chromium, for the browser tests and the benchmarks."""

import shutil
from pathlib import Path

# The headless shell opens a page in a third of the time.
_SYSTEM_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser"]
_QUIET = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def launch_options(browser_type, *flags):
    """Return options that launch Playwright's browser if it is there, or else the system's."""
    if browser_type.name != "chromium":
        return {}
    options = {"args": [*_QUIET, *flags]}
    if Path(browser_type.executable_path).exists():
        return options
    path = next(filter(None, map(shutil.which, _SYSTEM_BROWSERS)), None)
    return options | ({"executable_path": path} if path else {"channel": "chrome"})
