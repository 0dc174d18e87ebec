"""Every poll answers 204 while nothing changes, and gives way to clicks."""

import pytest

from tests.reels import saying
from tests.walls import Wall
from tests.web.player import HTMX, hidden_fields
from tests.web.room import BLINKER, Room


@pytest.fixture
def priorities(app, monkeypatch):
    """Record whether the scheduler was told that each request can wait."""
    scheduler, recorded = app.extensions["lifeboard"].scheduler, []
    work = scheduler.work

    def record(*arguments, **options):
        recorded.append(options["can_wait"])
        return work(*arguments, **options)

    monkeypatch.setattr(scheduler, "work", record)
    return recorded


def test_the_polls_of_a_class(app, priorities):
    room, wall = Room(app), Wall()
    room.drawing("free", BLINKER)
    teacher, submissions = room.teacher, f"/pupils/{room.ann.id}/submissions"
    teacher.post("projection", pupil=room.ann.id, task=room.ids["free"])
    wall.take(teacher.get().text)
    assert not any(priorities)
    assert (teacher.post("wall", HTMX, **wall.fields).status_code, priorities[-1]) == (204, True)
    for member, page, poll in [
        (room.ann, "", "/poll"),
        (teacher, "/summary", "/summary"),
        (teacher, "/projection", "/projection/poll"),
        (teacher, submissions, submissions),
    ]:
        fields = hidden_fields(member.get(page))
        assert (member.get(poll, query_string=fields).status_code, priorities[-1]) == (204, True)
        assert member.get(poll, query_string=fields | {"seen": "old"}).status_code == 200


def test_a_request_for_frames_gives_way_only_if_it_is_a_poll(player, priorities):
    url = f"{player.url}/frames"
    assert player.client.post(url, headers=saying(page="a")).status_code == 200
    assert player.client.post(url, headers=saying(page="a", version=0)).status_code == 204
    assert priorities[-2:] == [False, True]
