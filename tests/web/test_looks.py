"""Looks on the page and in pictures, against sets of points stepped the plain way."""

import base64
import html
import io
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.reels import Reel, saying
from tests.reference import GLIDER
from tests.web.player import attribute, words
from webapp.life import advance
from webapp.rendering import frame_history
from webapp.rendering.looks import LOOKS

START = "b2o8b2o$2o9b2o$bo!"  # an R-pentomino and a block
NAMES = ["age", "trails", "envelope"]


def stepped(cells):
    near = Counter((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1))
    return {cell for cell, count in near.items() if count == 3 or (count == 4 and cell in cells)}


def run(history, generations):
    history = list(history)
    for _ in range(generations):
        history.append(stepped(history[-1]))
    return history


def expected(look, history):
    """The shades above 0 of the last generation."""
    *earlier, now = history
    if look == "envelope":
        return dict.fromkeys(set().union(*earlier) - now, 1)
    shades = {}
    for cell in now if look == "age" else set().union(*earlier) - now:
        was = [cell in cells for cells in reversed([set(), *earlier])]
        stages = (1, 2, 4, 7, 12) if look == "age" else (2, 5, 9)
        stage = sum(was.index(cell not in now) >= least for least in stages)
        shades[cell] = stage if look == "age" else (stage + 1) % 4
    return {cell: shade for cell, shade in shades.items() if shade}


def agrees(frame, look, history):
    x, y, width, height = frame.box
    shades = expected(look, history).items()
    within = {(i, j): n for (i, j), n in shades if x <= i < x + width and y <= j < y + height}
    assert frame.shades == within
    return True


@pytest.fixture(params=NAMES)
def look(request, player):
    player.open(START)
    player.post("look", look=request.param)
    return request.param


@pytest.fixture
def history(look, player):
    return [player.cells]


def test_every_frame_of_every_reel_has_the_right_colours(player, look, history):
    first = player.reel("play", {"ahead": 500})
    said = first.seen() | {"ahead": 2000, "after": first.generations[-1]}
    for frame in first.frames + player.reel("frames", said).frames:
        assert agrees(frame, look, run(history, frame.generation))
    assert frame.generation > first.generations[-1]


def test_the_embedded_player_takes_the_look_along(app, player, look, history):
    code = html.unescape(attribute(player.get("/addresses"), 'id="embed-code" readonly value'))
    address, client = urlsplit(code.split('"')[1]), app.test_client()
    assert attribute(client.get(address.geturl()), "data-look") == look
    for after in (0, 10):
        said = saying(edit=0, generation=0, after=after, ahead=1000)
        reply = client.post("/embed/frames", data=dict(parse_qsl(address.query)), headers=said)
        for frame in Reel.of(reply.text).frames:
            assert agrees(frame, look, run(history, frame.generation))
    assert frame.generation > 10


def test_colours_are_right_after_a_jump_back_undo_and_moving_the_view(player, look, history):
    for action, fields, generation in [
        ("go", {"generation": 40}, 40),
        ("back", {}, 39),
        ("back", {}, 38),
        ("view", {"to_x": 300, "factor": 0.5}, 38),
        ("undo", {}, 40),
        ("go", {"generation": 5}, 5),
        ("step", {}, 6),
        ("reset", {}, 0),
    ]:
        assert agrees(player.reel(action, **fields).frames[0], look, run(history, generation))


def test_drawing_keeps_cell_ages_and_clearing_resets_them(player, look, history):
    player.reel("go", generation=20)
    history = run(history, 20)
    history[-1] = history[-1] | {(5, 8)}
    assert agrees(player.reel("toggle", x=5, y=8, alive=1).frames[0], look, history)
    assert agrees(player.reel("step").frames[0], look, run(history, 1))
    assert agrees(player.reel("back").frames[0], look, history)
    assert player.reel("clear").frames[0].shades == {}


def test_another_process_recomputes_cell_ages(player, look, history, make_app):
    player.reel("go", generation=30)
    player.move_to(make_app())
    assert agrees(player.reel("look", look=look).frames[0], look, run(history, 30))


@pytest.fixture
def no_time_to_replay(monkeypatch):
    def advance_unless_timed(board, generations=1, seconds=None):
        return advance(board, generations) if seconds is None else board

    monkeypatch.setattr(frame_history, "advance", advance_unless_timed)


@pytest.mark.usefixtures("no_time_to_replay")
@pytest.mark.parametrize("look", ["age", "trails"])
def test_a_jump_too_long_to_replay_has_true_colours_at_once_and_later(player, make_app, look):
    player.open(START)
    player.post("look", look=look)
    history = run([player.cells], 120)
    assert agrees(player.reel("go", generation=120).frames[0], look, history)
    for back in range(1, 10):
        assert agrees(player.reel("back").frames[0], look, history[:-back])
    player.post("undo")
    player.move_to(make_app())
    assert agrees(player.reel("look", look=look).frames[0], look, history)


@pytest.mark.usefixtures("no_time_to_replay")
def test_ages_are_true_while_a_jump_is_under_way(hurried):
    hurried.open("x = 3, y = 2, rule = B2/S:T300,300\n2o$obo!")
    hurried.htmx("go", generation="1e9")
    reel = hurried.reel("continue", {"view": "150 150 3.0 20 20 0 0"})
    assert (reel.data["look"], bool(reel.frames[0].cells)) == ("age", True)
    assert reel.frames[0].shades == {}  # no cell survives under B2/S, so all are newborn


def test_cells_of_unknown_age_are_plain_and_not_old(player):
    player.post("random", width=2000, height=2000, density=30, seed=1)
    assert player.reel("go", generation=40).data["look"] == "plain"
    assert player.reel("step").data["look"] == "age"


def test_ages_restart_when_the_history_is_too_long_to_replay(player):
    player.open(GLIDER)
    player.post("look", look="envelope")
    player.post("go", generation=10_000)
    assert max(player.reel("fit").frames[0].shades.values()) == 1
    assert len(player.reel("fit").frames[0].shades) < 40


def test_the_envelope_includes_generations_that_fall_between_frames(player):
    player.open(START)
    history = [player.cells]
    player.post("look", look="envelope")
    player.reel("speed", speed="1000")
    frame = player.reel("play", {"ahead": 50}).frames[-1]
    assert frame.generation > 10
    assert agrees(frame, "envelope", run(history, frame.generation))


def test_states_keep_their_colours(player, look):
    player.post("rule", rule="/2/3")
    reel = player.reel("step")
    assert (reel.data["look"], reel.frames[0].shades) == ("plain", {})


def test_an_unknown_look_is_refused(player):
    assert "look cannot be “neon”" in words(player.htmx("look", look="neon"))
    player.client.set_cookie("lifeboard_look", "neon")
    assert attribute(player.get(), "data-look") == "age"


def colours(look, history, box, theme=0):
    x, y, width, height = box
    shades, look = expected(look, history), LOOKS[look]
    return [
        [
            list((look.live if (i, j) in history[-1] else look.dead)[shades.get((i, j), 0)][theme])
            for i in range(x, x + width)
        ]
        for j in range(y, y + height)
    ]


def pixels(image, scale=1):
    return np.array(image.convert("RGB"))[scale // 2 :: scale, scale // 2 :: scale].tolist()


def test_the_picture_has_the_tables_colours(player, look, history):
    player.reel("go", generation=15)
    said = {"dark": 1, "screen": "120x80", "view": "4 2 1 60 40 0 0"}
    frame = Reel.of(player.post("frames", saying(**said)).text).frames[0]
    picture = Image.open(io.BytesIO(base64.b64decode(frame.data["cells"].partition(",")[2])))
    picture.info.pop("transparency")
    assert pixels(picture) == colours(look, run(history, 15), frame.box, theme=1)


def order(player, **options):
    response = player.get("/picture", query_string=options)
    assert response.status_code == 200, words(response)
    return Image.open(io.BytesIO(response.data))


def test_a_gif_of_a_selection_and_a_range_that_begins_in_the_past(player, look, history):
    player.post("go", generation=10)
    gif = order(player, format="gif", look=look, box="-4 -3 18 9", first=6, last=21, scale=8)
    frames = [pixels(frame, 8) for frame in ImageSequence.Iterator(gif)]
    assert frames == [colours(look, run(history, n), (-4, -3, 18, 9)) for n in range(6, 22)]
    assert player.board.generation == 10


def test_a_png_shows_the_last_generation(player, look, history):
    png = order(player, format="png", look=look, box="-9 -9 30 20", last=33, scale=2, dark="on")
    assert pixels(png, 2) == colours(look, run(history, 33), (-9, -9, 30, 20), theme=1)


def test_the_released_exports_stay_plain(player, look):
    player.post("go", generation=10)
    png = Image.open(io.BytesIO(player.get("/export.png").data)).convert("RGB")
    assert {colour for _, colour in png.getcolors()} == {(0,) * 3, (255,) * 3, (226, 226, 222)}


def test_a_spaceship_loops_with_its_trail(player):
    player.open(GLIDER)
    gif = order(player, format="gif", look="trails", scale=1)
    counts = [len(frame.convert("RGB").getcolors()) for frame in ImageSequence.Iterator(gif)]
    assert (len(counts), min(counts)) == (4, 5)


@pytest.mark.parametrize("format", ["png", "gif"])
def test_a_vast_pattern_is_shrunk_to_fit(player, format):
    player.open("2o$2o999999$999999b2o$999999b2o!")
    picture = order(player, format=format, look="age")
    assert 500 < picture.width == picture.height <= 1025
    assert (np.array(picture.convert("L")) < 255).sum() >= 2


def test_a_long_range_skips_generations_and_the_preview_says_the_true_size(player):
    player.open("x = 3, y = 1, rule = B2/S34H\n3o$o!")
    options = {"format": "gif", "box": "0 0 7 4", "last": 2500, "scale": 4}
    width, height = order(player, **options).size
    preview = words(player.get("/picture/preview", query_string=options))
    assert preview == f"Selection · {width} × {height} px · Frames: 835"


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"first": 5, "last": 4}, 400, "must not come before"),
        ({"last": "1e9"}, 413, "at most 100,000 generations"),
        ({"last": "soon"}, 400, "not a number of generations"),
        ({"scale": 1000}, 400, "scale cannot be"),
        ({"scale": 32, "box": "0 0 200 200"}, 413, "At this scale"),
        ({"scale": 1, "box": f"0 0 1{'0' * 900} 1"}, 413, "At this scale"),
    ],
)
@pytest.mark.parametrize("format", ["png", "gif"])
def test_impossible_picture_options_are_refused(player, format, options, status, cause):
    for path, code in [("/picture", status), ("/picture/preview", 200)]:
        response = player.get(path, query_string=options | {"format": format})
        assert (response.status_code, cause in words(response)) == (code, True)
