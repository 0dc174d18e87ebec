from itertools import pairwise

import pytest

from tests.boards import board_of
from tests.reference import GLIDER, GOSPER_GUN
from webapp.analysis.moving_objects import find_moving_object
from webapp.library.entries import built_in
from webapp.life import advance
from webapp.viewing.follow_pattern import followed
from webapp.viewing.view import Screen, Track, View

SCREEN = Screen(1000, 600)
R_PENTOMINO = "b2o$2o$bo!"
LIBRARY = {entry.id: entry for entry in built_in()}


@pytest.mark.parametrize(
    ("id", "cells", "generations"),
    [("glider", 1, 4), ("copperhead", 1, 10), ("pufferfish", 1, 2), ("space-rake", 1, 2)],
)
def test_ships_and_engines_are_found_with_their_known_speed(id, cells, generations):
    found = find_moving_object(advance(LIBRARY[id].pattern().board, 100))
    assert max(map(abs, found.shift)) * generations == found.period * cells


@pytest.mark.parametrize("text", [GOSPER_GUN, R_PENTOMINO, "3o!", "o!"])
def test_escaping_gliders_are_no_engine(text):
    assert find_moving_object(advance(board_of(text), 200)) is None


def test_a_view_keeps_its_track_in_its_text_and_old_texts_still_open():
    view = View.parse("1/2 3 4.0 10 10 0 1 -1 2 4 100")
    assert view.track == Track(-1, 2, 4, 100)
    assert View.parse(str(view)) == view
    assert View.parse("1/2 3 4.0 10 10 0 1").track is None
    assert View.parse("1/2 3 4.0 10 10 0 1 1 1 0 0") is None


def test_a_tracked_ship_glides_at_one_zoom(player):
    player.open(GLIDER)
    player.reel("follow")
    frames = player.reel("play", {"ahead": 2000}).frames
    views = [View.parse(frame.data["view"]) for frame in frames]
    assert len(views) > 10
    assert {(b.x - a.x, b.y - a.y, b.zoom - a.zoom) for a, b in pairwise(views)} == {
        (0.25, 0.25, 0)
    }
    assert len({frame.box[2:] for frame in frames}) == 1


def test_an_engine_stays_in_sight_while_its_trail_leaves(player):
    player.post("open", pattern="pufferfish")
    player.reel("fit")
    if player.reel("follow").frames[0].data["follows"] == "false":
        player.reel("follow")
    size = player.reel("frames").frames[0].data["place"].split()[:2]
    frame = player.reel("step", generations=6000).frames[0]
    assert frame.data["place"].split()[:2] == size
    assert min(y for _, y in frame.cells) == min(y for _, y in player.cells)


def test_a_selected_ship_is_tracked_among_other_things(player):
    player.open("bo$2bo$3o10$30b2o$30b2o!")
    player.reel("follow", box="0 0 3 3")
    assert len(player.reel("step", generations=4000).frames[0].cells) == 5


def test_a_ship_that_crashes_is_tracked_no_further(player):
    player.open("bo$2bo$3o8$12b2o$12b2o8$2o$2o!")
    player.reel("follow", box="0 0 3 3")
    frame = player.reel("step", generations=4000).frames[0]
    assert frame.cells == player.cells != set()


def test_the_view_zooms_out_for_the_r_pentomino_but_not_for_its_gliders():
    board = board_of(R_PENTOMINO)
    view = View.parse("1 1 4.0 20 20 1 1")
    for _ in range(400):
        board = advance(board, 5)
        view = followed(view, board, SCREEN)
    sight = view.visible_box(SCREEN)
    assert (board.cells & sight).population == 116 - 6 * 5  # all but the six gliders
    assert sight.height < 150


def test_zooming_in_or_clearing_ends_following(player):
    for action, fields in [("view", {"factor": 2}), ("clear", {})]:
        player.open(R_PENTOMINO)
        assert player.reel("follow").frames[0].data["follows"] == "true"
        assert player.reel(action, **fields).frames[0].data["follows"] == "false"
