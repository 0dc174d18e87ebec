"""The cookie, static files, proxies and quotas."""

import gzip
import mimetypes
import os
import re
from datetime import UTC, datetime

import pytest

from tests.web.player import Player, words


def test_the_cookie_holds_only_an_id_and_is_renewed(app, player):
    header = player.get().headers["Set-Cookie"]
    assert re.match(r"lifeboard_session_\w+=.*HttpOnly.*SameSite=Lax", header)
    with player.client.session_transaction() as session:
        assert set(session) == {"_permanent", "id"}
    assert (player.cookie.expires - datetime.now(UTC)).days == 399


@pytest.mark.parametrize(
    "spoil", [lambda value: value[:-4] + "AAAA", lambda value: "junk", lambda value: ""]
)
def test_an_altered_or_blocked_cookie_is_explained(player, spoil):
    name, good = player.cookie.key, player.cookie.value
    player.client.set_cookie(name, spoil(good))
    assert "Allow cookies" in player.get().text
    assert player.client.get("/").location != player.url
    player.client.set_cookie(name, good)
    assert player.get().status_code == 200


def test_the_secret_is_made_once_and_can_be_rotated(make_app, tmp_path):
    player = Player(make_app())
    secret = (tmp_path / "secret-key").read_text()
    assert os.name == "nt" or (tmp_path / "secret-key").stat().st_mode & 0o077 == 0

    def status(**settings):
        client = make_app(**settings).test_client()
        client.set_cookie(player.cookie.key, player.cookie.value)
        return client.get(player.url).status_code

    assert (
        status(),
        status(secret_key="new"),
        status(secret_key="new", old_secret_keys=secret),
    ) == (200, 404, 200)


def test_static_files_are_cached_by_content_and_text_is_compressed(player):
    page = player.get(headers={"Accept-Encoding": "gzip"})
    assert page.headers["Cache-Control"] == "no-store"
    url = re.search(r"/static/\w{10}/vendor/htmx.min.js", gzip.decompress(page.data).decode())[0]
    with player.client.get(url, headers={"Accept-Encoding": "gzip"}) as script:
        assert "immutable" in script.headers["Cache-Control"]
        assert b"4.0.1" in gzip.decompress(script.data)


def test_a_renewed_cookie_does_not_outdate_the_files_of_a_page(player):
    page = player.get()
    assert "Set-Cookie" in page.headers
    files = re.findall(r'"(/(?:static|looks)/[^"#]+)"', page.text)
    assert len(files) > 5
    for url in files:
        with player.client.get(url) as file:
            assert "immutable" in file.headers["Cache-Control"]
            assert "Cookie" not in file.vary


def test_behind_a_proxy(make_app):
    app = make_app(proxies=1, trusted_hosts="life.example", public_url="https://life.example")
    forwarded = {"X-Forwarded-Host": "life.example", "X-Forwarded-Proto": "https"}
    assert "Secure" in app.test_client().get("/", headers=forwarded).headers["Set-Cookie"]
    assert (
        app.test_client().get("/", headers={"X-Forwarded-Host": "evil.example"}).status_code == 400
    )


def test_quotas_are_answered_with_their_cause(make_app):
    player = Player(make_app(max_boards=1, max_links=0, max_megabytes=1))
    refusals = [
        player.client.post("/boards"),
        player.post("share"),
        player.post("random", width=3000, height=3000, density=50),
    ]
    assert [response.status_code for response in refusals] == [429, 429, 413]
    assert all(
        cause in words(r) for r, cause in zip(refusals, ["boards", "links", "1 MB"], strict=True)
    )


def test_computing_time_runs_out_for_one_visitor_but_edits_go_on(make_app):
    app = make_app({"slice": 0.1}, compute_seconds=1)
    greedy, other = Player(app), Player(app)
    greedy.post("random", width=512, height=512, density=35, seed=1)
    greedy.post("rule", rule="34 Life")
    statuses = (greedy.htmx("step", generations="1e9").status_code for _ in range(10_000))
    assert 429 in statuses
    assert "computing time" in greedy.htmx("step", generations="1e9").text
    assert (greedy.post("toggle", x=0, y=0).status_code, other.post("step").status_code) == (
        303,
        303,
    )


def test_scripts_have_their_type_whatever_the_system_says(make_app):
    mimetypes.add_type("text/plain", ".js")
    app = make_app()
    with app.test_client().get(f"{app.static_url_path}/js/page.js") as script:
        assert script.mimetype == "text/javascript"
