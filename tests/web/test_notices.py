"""Flash messages, which a cookie carries over a redirect."""

import random

from webapp.viewing.opening_view import OpeningView
from webapp.web.core.notices import see_other


def flash(app, client, *arguments):
    with app.test_request_context():
        cookie = see_other(*arguments).headers["Set-Cookie"]
    name, value = cookie.partition(";")[0].split("=", 1)
    client.set_cookie(name, value, path=cookie.split("Path=")[1].partition(";")[0])
    return cookie


def test_a_caption_is_shown_once_and_only_by_its_board(app, player):
    flash(app, player.client, player.url, ["Mind the edges."], OpeningView(caption="A caption."))
    assert "Mind the edges." not in player.client.get("/learn").text
    flash(app, player.client, "/learn", ["From another tab."])
    texts = ("Mind the edges.", "A caption.", "From another tab.")
    for is_shown in (True, False):
        page = player.get().text
        assert [text in page for text in texts] == [is_shown] * 3


def test_the_longest_messages_fit_in_a_cookie(app, player):
    letters = [chr(code) for code in range(0x4E00, 0x9FFF)]
    notice, caption = ("".join(random.Random(seed).choices(letters, k=5000)) for seed in (1, 2))
    assert len(flash(app, player.client, player.url, [notice], OpeningView(caption=caption))) < 4093
    page = player.get().text
    assert (notice[:300] in page, caption[:300] in page) == (True, True)


def test_a_cookie_from_another_server_is_ignored(player):
    player.client.set_cookie("lifeboard_flash", "not ours")
    assert player.get().status_code == 200
