"""Waitress, set up for a room full of visitors."""

import gc
import heapq
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from ..formats.decoding import MAX_BYTES

# Enough for a whole class's heavy requests to wait inside the app, where clicks can pass them.
THREADS = 256

_MOST_CONNECTIONS = 2000
_IDLE_SECONDS = 0.5  # a younger connection may have a request on its way
_REST_FOR_A_CONNECTION = 30e-6  # seconds


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        """Not while a worker is sending, or waitress's loop spins and starves it of the GIL."""
        if not super().writable() or not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return True


def _most_connections() -> int:
    """Each may need a file for its buffer besides its socket, and the database needs files too."""
    if sys.platform == "win32":
        return 500  # select() watches at most 512 sockets there
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _MOST_CONNECTIONS + 100
    if 0 <= allowed < wanted:
        allowed = min(wanted, ceiling) if ceiling >= 0 else wanted
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
        return (allowed - 100) // 2
    return _MOST_CONNECTIONS


def _close_idle(connections: Iterable[object], count: int) -> None:
    """Make room for new browsers by closing that many of the longest unused connections.

    A browser keeps up to six open in case it needs them, and opens another when it does.
    """
    if count <= 0:
        return
    used_before = time.time() - _IDLE_SECONDS
    idle = [
        channel
        for channel in connections
        if isinstance(channel, HTTPChannel)
        and not (channel.request or channel.requests or channel.total_outbufs_len)
        and channel.last_activity < used_before
    ]
    for channel in heapq.nsmallest(count, idle, key=lambda channel: channel.last_activity):
        channel.handle_close()


def run(app: WSGIApplication, listener: socket.socket, *, threads: int, behind_proxy: bool) -> None:
    """Serve until interrupted. The process is the server's own, so it may tune that too."""
    # Frames come and go by the thousand, without cycles. At Python's usual pace, looking for
    # cycles among them would keep a busy server's clicks waiting.
    gc.set_threshold(20_000)
    connections: dict[int, Any] = {}
    most_connections = _most_connections()
    server: Any = create_server(
        app,
        connections,
        sockets=[listener],
        threads=threads,
        connection_limit=most_connections,
        recv_bytes=1 << 18,
        max_request_body_size=2 * MAX_BYTES,  # the app refuses less, in the user's language
        clear_untrusted_proxy_headers=not behind_proxy,
    )
    server.channel_class = _Channel
    with suppress(KeyboardInterrupt, SystemExit):
        while True:
            # Each round asks every connection what it wants, so with many they are spaced out.
            wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
            _close_idle(connections.values(), len(connections) - most_connections * 9 // 10)
            time.sleep(len(connections) * _REST_FOR_A_CONNECTION)
    server.task_dispatcher.shutdown()
