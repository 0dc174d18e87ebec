"""Choose the folder in which compiled kernels are cached."""

import hashlib
import os
import sys
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

# Numba notices a change in a kernel's own file, but not in the helpers and constants that it
# imports, and `warm_up` must know what is compiled without asking Numba. So the folder's name is a
# hash of all that a kernel depends on: the source of `life`, its location and the compiler.
_LIFE = Path(__file__).parents[1]
_SETTING = os.fsencode(f"{_LIFE} {sys.version} {version('numba')}")
_SOURCE = b"".join(path.read_bytes() for path in sorted(_LIFE.rglob("*.py")))
CACHE_FOLDER = user_cache_path("lifeboard") / hashlib.sha256(_SETTING + _SOURCE).hexdigest()[:16]
