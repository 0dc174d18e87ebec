"""The Explore panel and the lessons."""

import re

import pytest

from tests.reels import Reel
from tests.reference import EXAMPLES, GLIDER, naive_step, ones
from tests.web.player import HTMX, Player, attribute, words
from webapp.analysis import population_graph
from webapp.analysis.cell_fate import fate
from webapp.lessons import trace
from webapp.lessons.labs import TRIPLETS, labs, shape
from webapp.life import Board, advance


def analyse(player, action, **fields):
    return player.wait(player.htmx(action, **fields))


def test_identify_the_board_or_a_selection(player):
    player.open("2o$2o4$6bo$7bo$5b3o!")
    assert "one block and one glider heading down and right" in words(analyse(player, "identify"))
    selected = words(analyse(player, "identify", box="4 4 9 9"))
    assert selected == (
        "Glider A spaceship with period 4, heading down and right at c/4. apgcode xq4_153 Details"
    )


def test_a_stopped_search_says_how_far_it_looked(make_app):
    player = Player(make_app({"slice": 0}))
    player.post("open", pattern="rabbits")
    stopped = player.press_stop(player.htmx("identify"))
    assert re.search(r"Not found within [\d,]+ generation", stopped.text)


def test_the_census_says_where_objects_are(player):
    player.open("2o5b2o$2o5b2o5$3o!")
    boxes = attribute(analyse(player, "census"), "data-boxes")
    assert sorted(boxes.split(",")) == ["", "0 0 2 2", "7 0 2 2"]


def test_why_follows_the_rule(player):
    player.open("x = 3, y = 3, rule = HighLife\nobo$obo!")
    assert "4 live neighbours. To be born it needs 3 or 6." in words(player.get("/why?x=1&y=1"))


def test_counts_and_fates_for_the_overlay(player):
    player.open("[[0,0,0],[1,1,1],[0,0,0]]")
    frame = player.htmx("frames", {"explained": "0 0 99 99"})
    assert attribute(frame, "data-counts") == "0 0 3 3 2d2b2b2d2"


def test_a_selection_keeps_its_generation(player):
    player.open("b2o$2o$bo!")
    player.post("step", generations=10)
    assert "settles at generation 1,103" in words(analyse(player, "identify", box="-20 -20 40 40"))
    assert "At generation 10:" in words(analyse(player, "census", box="-20 -20 40 40"))


@pytest.mark.parametrize(
    ("text", "generation", "said"),
    [
        ("b2o$2o$bo!", 1102, "It settles at generation 1,103"),
        ("b2o$2o$bo!", 1103, "It has been settled since generation 1,103."),
        ("b2o$2o$bo!", 1200, "population of 116. It has been settled since generation 1,103."),
        ("#CXRLE Gen=7\n2o$2o4$6bo$7bo$5b3o!", 50, "population of 9. What remains"),
        ("2o$2o4$6bo$7bo$5b3o!", 0, "It settles at generation 0"),
        (
            "6bo$2o$bo3b3o!",
            500,
            "There are no live cells. The last of them died at generation 130.",
        ),
    ],
)
def test_identify_knows_that_a_pattern_has_already_ended(player, text, generation, said):
    player.open(text)
    player.post("go", generation=generation)
    assert said in words(analyse(player, "identify"))


def test_a_settled_selection_is_given_no_generation(player):
    player.open("b2o$2o$bo!")
    player.post("go", generation=1200)
    said = words(analyse(player, "identify", box="-999 -999 2000 2000"))
    assert ("has already settled" in said, "generation" in said) == (True, False)


def test_a_description_that_runs_out_of_time_says_that_nothing_was_counted(make_app):
    player = Player(make_app({"slice": -1}))
    assert "The objects have not been counted" in words(player.get("/description"))


def test_a_selection_on_a_bounded_board(player):
    player.open("x = 6, y = 4, rule = B3/S23:T6,4\n6o2$6o!")
    assert "one unnamed still life" in words(analyse(player, "census", box="0 0 6 4"))
    assert "on the infinite plane:" in words(analyse(player, "identify", box="0 0 6 4"))


@pytest.mark.parametrize(
    ("text", "is_blamed"),
    [
        ("[[0,1,1],[1,1,0],[0,1,0]]", True),
        ("[[0,1,0,0,0],[0,0,1,0,0],[1,1,1,0,0],[0,0,0,0,0],[0,0,0,0,0]]", True),
        ("[[1,1],[1,0]]", False),
        ("[[1,1],[0,0]]", False),
    ],
)
def test_identify_and_play_say_when_the_edges_ended_it(player, text, is_blamed):
    player.open(text)
    assert ("edges" in words(analyse(player, "identify"))) == is_blamed
    player.post("step")
    played = player.htmx("play", {"ahead": 5000}).text
    assert ("On the infinite plane it would go differently" in played) == is_blamed


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("3o$bo!", "its period is 2. What remains: 4 blinkers."),
        ("2o$obo$bobo$2bo20$3o$bo!", "Blinker × 4 and Long boat × 1"),
        ("x = 0, y = 0\n!", "There are no live cells."),
    ],
)
def test_identify_writes_whole_sentences(player, text, phrase):
    player.open(text)
    assert phrase in words(analyse(player, "identify"))


def test_the_graph_says_whether_its_peak_is_the_true_one(player):
    player.open("b2o$2o$bo!")
    player.post("step", generations=2000)
    assert "peaks at 319, at generation 821" in words(player.get("/graph"))
    sampled = words(player.get("/graph?from=1500&to=1e9"))
    assert "After generation 51,500 these are only samples" in sampled
    assert "peaks" not in sampled


def test_a_span_before_the_present_as_csv(player):
    player.post("open", pattern="pulsar")
    player.post("step", generations=500)
    link = re.search(r'href="([^"]*\.csv[^"]*)"', player.get("/graph?from=3&to=5").text)[1]
    rows = player.client.get(link.replace("&amp;", "&")).text.split()
    assert rows == ["\ufeffGeneration,Population", "3,48", "4,56", "5,72"]


@pytest.mark.parametrize(
    ("span", "status", "phrase"),
    [
        ("from=3", 400, "before the last edit, at generation 9"),
        ("from=20&to=20", 400, "must end at a later generation"),
        ("to=soon", 400, "is not a number of generations"),
        ("from=1e400&to=2e400", 200, "10^400"),
    ],
)
def test_odd_spans(player, monkeypatch, span, status, phrase):
    monkeypatch.setattr(population_graph, "MOST_COUNTED", 50)
    monkeypatch.setattr(population_graph, "_SAMPLES", 5)
    player.open("#CXRLE Gen=9\n3o!")
    reply = player.get(f"/graph?{span}")
    assert (reply.status_code, phrase in words(reply)) == (status, True)


def test_the_graph_and_the_filmstrip(player):
    player.post("open", pattern="diehard")
    assert "From 7 at generation 0 to 0 at generation 130" in player.get("/graph?to=130").text
    assert player.get("/filmstrip?length=4").text.count('class="thumbnail') == 4


@pytest.mark.parametrize(
    ("rule", "lives"),
    [("birth", True), ("survival", True), ("loneliness", False), ("overpopulation", False)],
)
def test_each_rules_example_shows_that_rule(rule, lives):
    lab = labs()[rule]
    assert fate(lab.start, *lab.marked).cause == rule
    assert (lab.marked in naive_step(set(lab.start.cells))) == lives


def test_what_the_lessons_say_happens():
    fates = {
        name: [advance(Board(shape(rle)), n).population for n in (1, 2)]
        for name, rle in TRIPLETS.items()
    }
    assert fates == {
        "chevron": [2, 0],
        "diagonal": [1, 0],
        "bent": [2, 0],
        "corner": [4, 4],
        "line": [3, 3],
    }
    assert advance(labs()["glider-dead"].start, 40).cells.at(0, 0) == shape("block")
    assert advance(labs()["glider-torus"].start, 32).cells == labs()["glider-torus"].start.cells


def tick(player, path, rle, lesson, action="check"):
    cells = [f"{x},{y}" for x, y in shape(rle).moved(2, 2)]
    fields = {"lesson": lesson, "action": action, "generation": 0, "ticks": 1, "cell": cells}
    return words(player.client.post(f"/learn/{path}", data=fields, headers=HTMX))


@pytest.mark.parametrize(
    ("challenge", "wrong", "right"),
    [
        ("still-life", "block", "snake"),
        ("oscillator", "3o$bo!", "clock"),
        ("spaceship", "blinker", "lwss"),
        ("methuselah", "b-heptomino", "r-pentomino"),
        ("methuselah", "glider", "2o$b2o$bo!"),
    ],
)
def test_challenges_are_marked_by_running(player, challenge, wrong, right):
    assert "Not yet" in tick(player, f"lab/make-{challenge}", wrong, "stable")
    assert "Well done" in tick(player, f"lab/make-{challenge}", right, "stable")


def test_a_prediction_gets_a_reason_for_each_miss_and_progress_is_kept(player):
    marked = tick(player, "predict/predict-corner", "3o$o!", "smallest", action="explain")
    assert "Row 3, column 5. No birth. A dead cell with 1 live neighbour." in marked
    assert "Row 4, column 4. Birth." in marked
    assert marked.count("Row ") == 2
    tick(player, "predict/predict-corner", "block", "smallest")
    assert "Tasks done: 1 of 2" in player.client.get("/learn/smallest").text


def test_a_lesson_without_scripts_leaves_the_visitors_board_alone(player):
    before = player.pattern
    fields = {
        "lesson": "logic",
        "action": "play",
        "generation": 0,
        "row": "00",
        "a": "on",
        "b": "on",
    }
    assert "<td><b>1</b></td>" in player.client.post("/learn/gate/and", data=fields).text
    opened = player.client.post("/learn/gate/and", data=fields | {"action": "edit"})
    assert opened.location not in (None, player.url)
    assert player.pattern == before


def test_the_walk_shows_the_real_markers_and_the_mistake():
    before, after = EXAMPLES[0]
    assert trace.after_writes(before, 12).matrix == [[0, 3, 0], [2, 0, 1], [3, 1, 1], [0, 2, 0]]
    assert trace.after_writes(before, 24).matrix == after
    assert ones(trace.without_markers(before)) != ones(after)


def test_any_process_can_be_asked_about_a_search_whose_selection_has_since_emptied(make_app):
    player = Player(make_app({"slice": 0}))
    player.post("open", pattern="r-pentomino")
    reply = player.poll(player.htmx("identify", box="0 0 20 20"))
    player.post("clear")
    player.move_to(make_app({"background_jobs": 0}))
    reply = player.wait(reply)
    assert "It settles at generation 1,103" in words(reply)


def test_a_lab_plays_from_a_reel_and_pauses_at_the_generation_seen(player):
    def post(**fields):
        data = {"lesson": "spaceships", "generation": 0, "drawn": GLIDER, "ahead": 1000} | fields
        return player.client.post("/learn/lab/glider-plane", data=data, headers=HTMX).text

    assert Reel.of(post(action="play")).generations == [0, 1, 2, 3, 4, 5]
    assert Reel.of(post(action="more", seen=2, after=5)).generations[-1] == 10
    ticked = re.findall(r'value="(\d+),(\d+)"[^>]*checked', post(action="pause", seen=4))
    assert {(int(x), int(y)) for x, y in ticked} == set(shape(GLIDER).moved(1, 1))
