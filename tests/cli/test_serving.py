"""The server behind the `lifeboard` command."""

import errno
import http.client
import socket
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import click
import psutil
import pytest

from tests.servers import Server
from webapp.cli.listening import DEFAULT_PORT, listen


@pytest.fixture(params=["win32", "darwin"])
def taken(request, monkeypatch):
    """Sockets as on Windows and macOS, where only a bind to the very same address fails."""
    taken = set()

    class Socket(ExitStack):
        def __init__(self, family):
            super().__init__()

        def setsockopt(self, *_):
            pass

        def bind(self, address):
            if address in taken:
                raise OSError(errno.EADDRINUSE, "Address already in use")
            return address

    own = [SimpleNamespace(family=socket.AF_INET, address=a) for a in ("127.0.0.1", "192.168.1.7")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"interface": own})
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "socket", Socket)
    monkeypatch.setattr(socket, "create_server", lambda address, **_: Socket(0).bind(address))
    monkeypatch.setattr("webapp.cli.listening.sys", SimpleNamespace(platform=request.param))
    return taken


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("127.0.0.1", "0.0.0.0"),
        ("0.0.0.0", "127.0.0.1"),
        ("192.168.1.7", "0.0.0.0"),
        ("127.0.0.1", "::"),
        ("::", "127.0.0.1"),
    ],
)
def test_a_second_server_does_not_share_a_port(taken, first, second):
    taken.add(listen(first, None))
    assert taken == {(first, DEFAULT_PORT)}
    assert listen(second, None) == (second, DEFAULT_PORT + 1)
    with pytest.raises(click.ClickException, match="already in use"):
        listen(second, DEFAULT_PORT)


def status(connection, **headers):
    connection.request("GET", "/healthz", headers=headers)
    with connection.getresponse() as response:
        response.read()
        return response.status


def connection_to(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60))


def test_a_server_for_this_machine_answers_only_to_its_own_names(tmp_path):
    with Server(tmp_path) as server, connection_to(server) as connection:
        hosts = ["127.0.0.1", "localhost", "life.localhost", "[::1]", "rebound.example"]
        statuses = [status(connection, Host=f"{host}:{server.port}") for host in hosts]
    assert statuses == [200, 200, 200, 200, 400]


@pytest.mark.skipif(sys.platform == "win32", reason="its limit is not the one that is lowered")
def test_idle_connections_make_room_for_new_browsers(tmp_path):
    script = "from webapp.cli import main, server; server._MOST_CONNECTIONS = 30; main()"
    with Server(tmp_path, command=("-c", script, "--no-browser")) as server, ExitStack() as kept:
        statuses = [status(kept.enter_context(connection_to(server))) for _ in range(45)]
    assert statuses == [200] * 45
