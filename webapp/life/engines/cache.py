"""Where compiled kernels are kept."""

import hashlib
from pathlib import Path

from platformdirs import user_cache_path

# Numba notices a change in a kernel's own file but not in the helpers that it imports,
# so each version of this package's source gets a folder of its own.
_SOURCE = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
CACHE_FOLDER = user_cache_path("lifeboard") / hashlib.sha256(_SOURCE).hexdigest()[:16]
