"""Finding a port that no other server uses."""

import errno
import socket
import sys

import click
import psutil

DEFAULT_PORT = 8323  # B3/S23

_WILDCARDS = ["0.0.0.0", "::"]


def listen(host: str, port: int | None) -> socket.socket:
    """Open the given port or, without one, the default port or the next that is free."""
    # The addresses that are printed for "::" are IPv4 ones, so it must answer those too.
    both = host == "::" and socket.has_dualstack_ipv6()
    for candidate in [port] if port is not None else [*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0]:
        try:
            # Linux itself refuses to bind a wildcard address beside a specific one.
            if candidate and sys.platform != "linux":
                for address in _overlapping(host):
                    _check_unused(address, candidate)
            return socket.create_server(
                (host, candidate), family=_family(host), backlog=1024, dualstack_ipv6=both
            )
        except OSError as error:
            problem = error
    raise click.ClickException(f"Cannot listen on {host}: {problem.strerror}")


def _overlapping(host: str) -> list[str]:
    """List the addresses that would conflict with `host` if another server used the same port."""
    if host not in _WILDCARDS:
        return _WILDCARDS
    return _WILDCARDS + [
        address.address
        for addresses in psutil.net_if_addrs().values()
        for address in addresses
        if address.family in (socket.AF_INET, _family(host))
    ]


def _check_unused(address: str, port: int) -> None:
    """Raise if a server has this exact address, by binding to it without listening."""
    try:
        with socket.socket(_family(address)) as probe:
            if sys.platform != "win32":  # or the connections of a server just stopped would count
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET
