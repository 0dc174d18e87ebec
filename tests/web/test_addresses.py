import socket
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest
from flask import url_for

from webapp.web.core import addresses


@pytest.mark.parametrize(
    ("public_url", "host", "root"),
    [
        ("", "school.example", "http://school.example/life"),
        ("", "localhost:8000", "http://192.168.1.7:8000/life"),
        ("https://school.example", "localhost", "https://school.example/life"),
        ("https://school.example/life/", "localhost", "https://school.example/life"),
    ],
)
def test_links_have_the_prefix_once(make_app, monkeypatch, public_url, host, root):
    monkeypatch.setattr(addresses, "lan_address", lambda: "192.168.1.7")
    app = make_app(public_url=public_url)
    app.config["LISTENING_ON"] = "0.0.0.0"
    with app.test_request_context(base_url=f"http://{host}/life"):
        address = addresses.link_address()
        assert (address.root, address.of(url_for("library.index"))) == (root, f"{root}/library")


@pytest.mark.parametrize(
    ("routed", "expected"),
    [
        ("192.168.1.7", "192.168.1.7"),
        ("10.8.0.2", "192.168.56.1"),  # a VPN's
        (OSError("Network is unreachable"), "192.168.56.1"),
    ],
)
def test_the_lan_address_follows_the_default_route(monkeypatch, routed, expected):
    own = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "10.8.0.2",
        "Ethernet 2": "192.168.56.1",
        "Wi-Fi": "192.168.1.7",
    }
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=own[name])] for name in own}
    stats = dict.fromkeys(own, SimpleNamespace(isup=True, flags=""))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    udp = MagicMock(spec=["connect", "getsockname"])  # it has no way to send
    udp.connect.side_effect = routed if isinstance(routed, OSError) else None
    udp.getsockname.return_value = (routed, 50000)
    monkeypatch.setattr(socket, "socket", lambda *_: nullcontext(udp))
    assert addresses.lan_address() == expected
