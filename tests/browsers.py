"""How to launch Chromium, for the browser tests and the benchmarks."""

import shutil
from pathlib import Path

_QUIET = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def launch_options(browser_type):
    """Playwright's own browser if it has been downloaded, otherwise the system's."""
    if browser_type.name != "chromium":
        return {}
    if Path(browser_type.executable_path).exists():
        return {"args": _QUIET}
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return {"args": _QUIET, **({"executable_path": path} if path else {"channel": "chrome"})}
