"""Expand wildcards, ``~`` and variables in file names on Windows, whose shells do not.

Click would expand them in every argument, and so change a seed or a formula such as ``a*b``.
"""

import glob
import os
import sys
from pathlib import Path
from typing import Any

import click


def expanded(typed: str) -> list[str]:
    if sys.platform != "win32" or Path(typed).exists():
        return [typed]
    # Unlike pathlib's, these take an absolute pattern, and leave an unknown ~name as it is.
    path = os.path.expandvars(os.path.expanduser(typed))  # noqa: PTH111
    return sorted(glob.glob(path, recursive=True)) or [path]  # noqa: PTH207


class OnePath(click.Path):
    """A file or folder. A wildcard in its name must match no more than one."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path, *others = expanded(value)
        if others:
            self.fail(f"{value} matches {len(others) + 1} files, but one is needed.", param, ctx)
        return super().convert(path, param, ctx)


# The commands report a file that they cannot open as refused input, not as wrong usage.
FILE = OnePath(readable=False)
FOLDER = OnePath(exists=True, file_okay=False)
