"""Choose the folder in which compiled kernels are cached."""

import hashlib
import os
import sys
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

# Numba notices a change in a kernel's own file but not in the helpers that it imports, and
# `warm_up` must know what is compiled without asking Numba. So whatever makes it compile anew
# gets a folder of its own: this package's source, where that lies, and the compiler.
_HERE = Path(__file__).parent
_SETTING = os.fsencode(f"{_HERE} {sys.version} {version('numba')}")
_SOURCE = b"".join(path.read_bytes() for path in sorted(_HERE.rglob("*.py")))
CACHE_FOLDER = user_cache_path("lifeboard") / hashlib.sha256(_SETTING + _SOURCE).hexdigest()[:16]
