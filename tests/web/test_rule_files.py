"""A rule file reaches a board, and stays with it."""

import io

import pytest

from tests.boards import board_of
from tests.rule_files import COLOURED, CRAWLER, zipped
from tests.web.player import Player, field, words
from tests.web.test_sharing import link
from webapp.life import advance

BOARD = board_of(COLOURED + CRAWLER)


def uploads(files):
    return [(io.BytesIO(data), name) for name, data in files.items()]


FILES = {"Crawl.rule": COLOURED.encode(), "crawler.rle": CRAWLER.encode()}


@pytest.mark.parametrize("files", [FILES, {"both.zip": zipped(FILES)}])
def test_files_are_opened_together(player, files):
    assert player.post("open", file=uploads(files)).status_code == 303
    player.post("step")
    assert player.board == advance(BOARD)


def test_an_unknown_rule_is_supplied_and_then_known(player):
    refused = player.post("open", text=CRAWLER)
    assert (refused.status_code, ".rule file" in words(refused)) == (400, True)
    player.open("3o!")
    player.open(COLOURED)
    assert (player.board.rule, player.board.population) == (BOARD.rule, 3)
    player.post("clear")
    player.post("place", text=field(player.htmx("stamp", text=CRAWLER), "text"), x=1, y=0)
    assert player.board == BOARD
    player.open(CRAWLER)
    assert player.board == BOARD


def test_a_rule_file_is_known_only_to_its_own_board(player, app):
    player.open(COLOURED + CRAWLER)
    assert Player(app).post("open", text=CRAWLER).status_code == 400


def test_copies_carry_the_rule(player, make_app):
    player.open(COLOURED + CRAWLER)
    player.post("step")
    path = link(player, "copy")
    player.open("o!")
    pupil = Player(make_app(), path)  # in a process that has nothing in memory
    pupil.post("step")
    assert pupil.board == advance(BOARD, 2)
    assert pupil.board.rule.state_names == {1: "head", 2: "trail"}
