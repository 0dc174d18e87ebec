"""Make .venv from the pinned requirements, unless it is up to date, and print its Python.

Written for any Python 3, so that an old one can say what is wrong.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(failure, *command):
    if subprocess.call([str(part) for part in command], stdout=sys.stderr):
        sys.exit(failure)


def main(group):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Lifeboard needs Python 3.11 or later. Set PYTHON to the path of one.")
    requirements = ROOT / "requirements" / (group + ".txt")
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    stamp = VENV / (group + ".installed")
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == digest):
        sys.stderr.write("Installing what Lifeboard needs into .venv (once only)...\n")
        missing = "Python's venv module is missing. On Debian and Ubuntu: apt install python3-venv"
        run(missing, sys.executable, "-m", "venv", VENV)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run(
            "The packages could not be installed: is this machine online?", *pip, "-r", requirements
        )
        stamp.write_text(digest)
    print(PYTHON)


if __name__ == "__main__":
    main(sys.argv[1])
