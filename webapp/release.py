"""Compute a fingerprint of the source code, to check that two processes run the same release."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def release() -> str:
    """Return a hash of the source. The version will not do, as installs from git may share one."""
    package, digest = Path(__file__).parent, hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        # Git on Windows may have changed the line ends.
        digest.update(name.encode() + (package / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
