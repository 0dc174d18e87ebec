"""Keeping the process's size close to the memory that it really uses.

Linux's usual C library, glibc, gives each thread a heap of its own and keeps freed memory for
later. A server whose threads take turns at large boards then holds each thread's peak for ever.
On other systems these functions do nothing.
"""

import ctypes
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Make all threads that start from now on reuse each other's freed memory."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    """Give freed memory back to the operating system."""
    if _glibc:
        _glibc.malloc_trim(0)
