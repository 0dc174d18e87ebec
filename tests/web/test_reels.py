"""Frames ahead of time, and commands that act on the frame that was seen."""

import itertools
import time

import pytest

from tests.boards import board_of
from tests.reels import Reel
from tests.reference import GLIDER, naive_step
from tests.web.player import words
from webapp.life import advance
from webapp.viewing.playing import SPEEDS

A_SECOND = {"ahead": 1000}


@pytest.fixture
def reel(player):
    """A glider, playing."""
    player.open(GLIDER)
    return player.reel("play", A_SECOND)


def glider(generation):
    return advance(board_of(GLIDER), generation)


def test_reels_follow_on_with_every_generation(player, reel):
    more = player.reel("frames", reel.seen(4) | {"after": 10, "ahead": 2000})
    frames = reel.frames + more.frames
    assert [frame.generation for frame in frames] == list(range(32))
    assert all(naive_step(a.cells) == b.cells for a, b in itertools.pairwise(frames))
    assert player.board == glider(4)


def test_a_reel_is_no_shorter_for_the_time_that_the_server_waited(player, reel, monkeypatch):
    monkeypatch.setattr(time, "monotonic", itertools.count(time.monotonic(), 10).__next__)
    assert player.reel("frames", reel.seen(4) | A_SECOND).generations == list(range(4, 15))


@pytest.mark.parametrize("seen", [2, 9])
def test_pause_keeps_the_generation_seen_as_one_undo_step(player, reel, seen):
    player.reel("frames", reel.seen(6) | A_SECOND | {"after": 10})
    assert player.reel("pause", reel.seen(seen)).generations == [seen]
    assert player.board == glider(seen)
    player.post("undo")
    assert player.board == glider(0)


def test_a_click_changes_the_generation_seen_and_play_goes_on_from_it(player, reel):
    after = player.reel("toggle", reel.seen(7) | A_SECOND, x=9, y=9)
    assert after.generations == list(range(7, 18))
    assert after.frames[0].cells == player.cells == {*glider(7).cells, (9, 9)}


def test_an_edit_after_which_play_soon_ends_between_edges(player):
    player.open("[[0,0,0],[1,1,1],[0,0,0]]")
    seen = player.reel("play", A_SECOND).seen(2)
    last = player.reel("toggle", seen | A_SECOND, x=1, y=1).frames[-1]
    assert (last.generation, last.data["ending"][:13]) == (3, "No live cells")


def test_a_question_is_about_the_generation_seen_and_changes_nothing(player, reel):
    copied = player.htmx("selection/copy", reel.seen(5), box="-9 -9 30 30").text
    assert board_of(copied).cells == glider(5).cells
    assert player.board == glider(0)


def test_a_page_that_asks_for_no_frames_is_still_playing(player, reel):
    resting = player.reel("frames", reel.seen(5) | {"ahead": 0})
    assert (resting.generations, resting.data["pace"]) == ([5], "10.0")


def test_another_process_goes_on_with_play(make_app, player, reel):
    player.move_to(make_app())
    more = player.reel("frames", reel.seen(8) | A_SECOND | {"after": 10})
    assert more.frames[0].cells == set(glider(11).cells)


def test_a_command_sent_twice_is_done_once(player):
    player.open(GLIDER)
    seen = player.reel("frames").seen()
    replies = [player.reel("step", seen | {"command": 1}) for _ in range(2)]
    assert [reply.generations for reply in replies] == [[1], [1]]
    assert player.reel("step", {"command": 1, "page": "b"}).generations == [2]


def test_a_reply_that_was_lost_is_given_again(player):
    first, again = (
        player.reel("selection/move", {"command": 1}, box="0 0 4 4", dx=-3, dy=0) for _ in range(2)
    )
    assert again == first
    assert again.data["event"].startswith("selection -3 0 4 4 ")


def test_a_command_on_a_board_that_has_changed_unseen_is_refused(player):
    seen = player.reel("frames").seen()
    player.open(GLIDER)
    reply = player.htmx("clear", seen)
    assert (reply.status_code, player.board) == (409, glider(0))
    assert "not done" in words(reply)
    assert Reel.of(reply.text).frames[0].cells == player.cells


def test_a_second_tab_takes_over(player, reel):
    player.reel("play", {"page": "b"} | A_SECOND)
    reply = player.htmx("frames", reel.seen(9) | A_SECOND | {"after": 10})
    assert "pace" not in Reel.of(reply.text).data
    assert "another tab" in words(reply)
    assert player.board == glider(0)


def test_each_tab_keeps_its_own_view(player):
    first = player.reel("frames")
    player.reel("view", {"page": "b"}, factor=0.5, to_x=200)
    assert player.reel("frames", first.seen()).frames == first.frames


@pytest.mark.parametrize("action", ["open", "clear", "undo", "reset"])
def test_a_late_request_for_frames_cannot_overwrite_a_change(player, reel, action):
    player.htmx(action, reel.seen(3), text="2o$2o!")
    changed = player.board
    player.htmx("frames", reel.seen(9) | A_SECOND | {"after": 10})
    assert (player.board, changed.generation) == (changed, 0)


@pytest.mark.parametrize(
    ("rle", "speed", "ending"),
    [
        ("x = 0, y = 0\n!", "10", "No live cells"),
        ("2o!", "10", "No live cells"),
        ("2o$2o!", "10", "stopped changing"),
        ("2o$2o!", "1000", "stopped changing"),
        ("3o!", "250", None),
    ],
)
def test_play_ends_when_consecutive_generations_are_alike(player, rle, speed, ending):
    player.open(rle)
    player.htmx("speed", speed=speed)
    last = player.reel("play", A_SECOND).frames[-1].data
    assert ending in last["ending"] if ending else "ending" not in last


@pytest.mark.parametrize("speed", [name for name in SPEEDS if name != "doubling"])
def test_every_speed_is_kept_and_a_blinker_blinks(player, speed):
    player.open("3o!")
    player.htmx("speed", speed=speed)
    reel = player.reel("play", {"ahead": 2000})
    seconds = (len(reel.frames) - 1) / float(reel.data["pace"])
    assert reel.generations[-1] / seconds == pytest.approx(int(speed), rel=0.01)
    assert all(a.cells != b.cells for a, b in itertools.pairwise(reel.frames))


def test_following_moves_with_time_and_not_with_edits(player):
    player.open(GLIDER)
    followed = player.reel("follow")
    for x in (8, 9, 10):
        assert player.reel("toggle", x=x, y=0).frames[0].box == followed.frames[0].box
    player.open(GLIDER)
    player.reel("follow")
    player.htmx("speed", speed="1000")
    assert {len(frame.cells) for frame in player.reel("play", A_SECOND).frames} == {5}


@pytest.mark.parametrize("action", ["selection/copy", "lift", "identify", "share"])
def test_a_question_about_a_board_that_has_changed_unseen_is_refused(player, action):
    seen = player.reel("frames").seen()
    player.open(GLIDER)
    assert player.htmx(action, seen, box="0 0 5 5").status_code == 409


def test_a_duplicate_made_during_play_is_of_the_generation_reached(player, reel, monkeypatch):
    later = time.time() + 3
    monkeypatch.setattr(time, "time", lambda: later)
    player.post("duplicate")
    player.url = player.client.get("/").location
    assert player.board == glider(player.board.generation)
    assert player.board.generation >= 28
