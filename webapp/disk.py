"""Sync and lock files on each operating system, so that they survive a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def sync_file(descriptor: int) -> None:
    """Wait until the file's contents are on the disk."""
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        with suppress(OSError):  # network file systems lack this call
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Wait until the folder's list of files is on the disk, where the system can do that."""
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)


def lock_file(descriptor: int) -> None:
    """Wait for other processes that have locked this file. Closing it ends the lock.

    Windows is left out, as no server there starts several processes at once.
    """
    if sys.platform != "win32":
        fcntl.flock(descriptor, fcntl.LOCK_EX)
