"""Telling one release of Lifeboard from another."""

import hashlib
from functools import cache
from pathlib import Path

from . import __version__


@cache
def release() -> str:
    """The version with a digest of the source, as two installs from git may share a version."""
    package, digest = Path(__file__).parent, hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        # Git on Windows may have changed the line ends.
        digest.update(name.encode() + (package / name).read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__}+{digest.hexdigest()[:8]}"
