import re

import pytest

from tests.reference import GLIDER
from tests.web.player import answer, field, hidden_fields


def board_count(player):
    return player.client.get("/boards").text.count("/duplicate")


def title(player):
    heading = re.search('<h1 id="title">(.*?)</h1>', player.get().text, re.DOTALL)[1]
    return " ".join(re.sub("<[^>]*>", "", heading).split())


def test_renaming_duplicating_deleting_and_restoring(player):
    player.open(GLIDER)
    player.post("rename", name="First\x00")
    player.post("duplicate")
    player.post("delete")
    assert player.get().status_code == 404
    copy = player.client.get("/").location
    assert "<title>First (copy)" in player.client.get(copy).text
    player.post("restore")
    assert (player.pattern.name, player.board.population) == ("First", 5)


def test_the_root_leads_to_the_board_last_used(player):
    second = player.client.post("/boards", data={"pattern": "glider"}).location
    assert player.client.get("/").location == second
    player.get()
    assert player.client.get("/").location == player.url


def test_deleting_for_good_asks_first_and_may_be_answered_twice(player):
    player.post("delete")
    assert player.post("erase").location == f"{player.url}/erase"
    question = player.get("/erase")
    assert "Pulsar" in question.text
    assert [player.post("erase", **hidden_fields(question)).location for _ in range(2)] == [
        "/boards"
    ] * 2
    assert player.post("restore").status_code == 404


def test_an_old_confirmation_does_not_erase_a_board_that_was_restored(player):
    player.post("delete")
    question = player.get("/erase")
    player.post("restore")
    player.post("erase", **hidden_fields(question))
    assert player.get().status_code == 200
    assert player.get("/erase").location == "/boards"


def test_erasing_a_deleted_board_leaves_the_others(player):
    other = player.client.post("/boards").location
    player.client.post(f"{other}/delete")
    player.post("delete")
    answer(player.client, f"{other}/erase")
    assert player.post("restore").status_code == 303


@pytest.mark.parametrize(
    ("page", "action", "fields"),
    [
        ("/boards", "/boards", {}),
        ("/boards", "{board}/duplicate", {}),
        ("/library/glider", "/boards", {"pattern": "glider"}),
        ("/learn/logic", "/learn/gate/and", {"action": "edit", "lesson": "logic", "row": "00"}),
        ("{watch}", "{watch}", {}),
    ],
)
def test_a_form_sent_twice_makes_one_board(player, page, action, fields):
    watch = re.search(r"/w/\w+", player.htmx("share", kind="live").text)[0]
    page, action = (url.format(board=player.url, watch=watch) for url in (page, action))
    for expected in (2, 3):
        sent = fields | {"nonce": field(player.client.get(page), "nonce")}
        assert [player.client.post(action, data=sent).status_code for _ in range(2)] == [303, 303]
        assert board_count(player) == expected


@pytest.mark.parametrize(("language", "suffix"), [("en", "… (copy)"), ("ru", "… (копия)")])
def test_duplicating_keeps_the_start_of_a_long_name(player, language, suffix):
    player.post("rename", name="Start" + "x" * 95)
    player.post("duplicate", {"Accept-Language": language})
    player.url = player.client.get("/").location
    assert player.pattern.name == "Start".ljust(100 - len(suffix), "x") + suffix


def test_a_named_board_shows_the_pattern_on_it(player):
    player.post("rename", name="Homework")
    player.post("open", pattern="block")
    assert title(player) == "Homework Block"
    player.post("clear")
    assert title(player) == "Homework"


@pytest.mark.parametrize(
    ("action", "fields", "is_credited"),
    [
        ("step", {}, True),
        ("edges", {"edges": "torus", "width": 60, "height": 60}, True),
        ("edges", {"edges": "dead", "width": 9, "height": 9, "confirmed": 21}, False),
        ("toggle", {"x": 50, "y": 50}, False),
        ("rule", {"rule": "HighLife"}, False),
    ],
)
def test_a_discoverer_is_credited_only_with_what_they_found(player, action, fields, is_credited):
    player.post("open", pattern="gosper-gun")
    player.post(action, **fields)
    assert ("Bill Gosper" in title(player), bool(player.pattern.author)) == (is_credited,) * 2
    player.post("undo")
    assert "Bill Gosper" in player.pattern.author


def test_a_file_keeps_its_own_author_when_edited(player):
    player.open(f"#O Me\n{GLIDER}")
    player.post("toggle", x=9, y=9)
    assert player.pattern.author == "Me"
