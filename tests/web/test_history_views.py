"""Pictures, the filmstrip and the graph, over a range of the board's history."""

import io
import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.reference import naive_step
from tests.web.player import field, words

BLINKER = {(0, 0), (1, 0), (2, 0)}
BLOCK = {(7, 4), (8, 4), (7, 5), (8, 5)}
BOX = "-1 -2 12 9"


@pytest.fixture
def history(player):
    """A blinker, beside which a block is placed at generation 4. The board ends at 8."""
    player.open("3o!")
    player.post("go", generation=4)
    player.post("place", text="2o$2o!", x=8, y=5)
    player.post("go", generation=8)
    boards = [BLINKER]
    for generation in range(1, 9):
        boards.append(naive_step(boards[-1]) | (BLOCK if generation == 4 else set()))
    assert player.cells == boards[-1]
    return boards


def frames(player, **wishes):
    """The live cells of each frame, counted from the corner of BOX."""
    reply = player.get("/picture", query_string={"scale": 1} | wishes)
    assert reply.status_code == 200, words(reply)
    images = ImageSequence.Iterator(Image.open(io.BytesIO(reply.data)))
    dark = (np.argwhere(np.array(image.convert("L")) < 128).tolist() for image in images)
    return [{(x - 1, y - 2) for y, x in cells} for cells in dark]


def populations(page):
    found = re.findall(r"Generation (\d+), population (\d+)", page.text)
    return [(int(generation), int(population)) for generation, population in found]


def test_a_gif_shows_an_edit_at_its_generation(player, history):
    assert frames(player, format="gif", box=BOX, first=0, last=8) == history
    assert frames(player, format="gif", first=0, last=8) == history


def test_a_gif_loops_only_if_no_edit_falls_within_the_period(player, history):
    assert list(map(len, frames(player, format="gif", first=0))) == [3, 3]
    assert list(map(len, frames(player, format="gif", first=3))) == [3] + [7] * 99


def test_a_gif_that_skips_the_generation_of_an_edit_still_shows_it(player, history):
    assert frames(player, format="gif", box=BOX, first=0, last=1500)[:3] == history[::3]


@pytest.mark.parametrize("last", [3, 4, 8])
def test_a_png_includes_the_edits_up_to_its_generation(player, history, last):
    assert frames(player, format="png", box=BOX, first=0, last=last) == [history[last]]


def test_an_edit_that_comes_after_going_back_is_not_shown(player, history):
    player.post("go", generation=2)
    assert frames(player, format="png", box=BOX, first=0, last=8) == [BLINKER]


def test_a_gif_follows_a_new_rule_unless_it_needs_other_colours(player, history):
    player.htmx("rule", rule="B/S3")
    assert frames(player, format="gif", box=BOX, first=7, last=9) == [*history[7:], BLOCK]
    player.htmx("rule", rule="WireWorld")
    refusal = player.get("/picture?format=gif&first=0&last=9")
    assert "At generation 8 the rule was changed" in words(refusal)
    assert player.get("/picture?format=png&look=age&first=0&last=9").status_code == 200


def test_the_filmstrip_starts_where_it_is_asked_to_and_shows_edits(player, history):
    page = player.get("/filmstrip?from=2&length=4")
    assert populations(page) == [(n, len(history[n])) for n in range(2, 6)]
    assert populations(player.get("/filmstrip?from=900&length=2")) == [(900, 7), (901, 7)]
    assert player.board.generation == 8


def test_the_filmstrip_keeps_its_start_when_the_board_moves_on(player, history):
    first = re.search(r'name="from"[^>]* value="(\d+)"', player.get("/filmstrip").text)[1]
    player.post("step")
    assert populations(player.get(f"/filmstrip?from={first}&length=2")) == [(8, 7), (9, 7)]


def test_a_refused_filmstrip_keeps_its_form(player):
    player.open("#CXRLE Gen=9\n3o!")
    page = player.get("/filmstrip?from=3&length=4")
    assert (page.status_code, "goes back only to generation 9" in page.text) == (400, True)
    assert re.search(r'name="from"[^>]* value="3"', page.text)


def test_the_graphs_headline_gives_its_span(player):
    player.open("b2o$2o$bo!")
    page = player.get("/graph")
    assert "In generations 0 to 100, the population peaks at 121, at generation 99" in words(page)
    assert field(page, "to") == "100"


def test_the_graphs_csv_suits_a_russian_spreadsheet(player):
    player.open("3o!")
    reply = player.get("/graph.csv?to=1", headers={"Accept-Language": "ru"})
    assert reply.data.decode() == "\ufeffПоколение;Популяция\r\n0;3\r\n1;3\r\n"
