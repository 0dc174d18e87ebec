import gzip
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from tests.reference import ENDLESS, GLIDER, GOSPER_GUN, ROOT
from tests.rule_files import CRAWL, CRAWLER
from webapp.cli import main
from webapp.cli.listening import DEFAULT_PORT, listen
from webapp.exports import EXPORTS
from webapp.library.entries import built_in
from webapp.settings import Settings
from webapp.web.app import build


def lifeboard(*arguments, input=GLIDER):
    return CliRunner().invoke(main, arguments, input=input)


def test_run_one_generation_by_default():
    assert (
        lifeboard("run", "-", input="3o!").stdout
        == "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n"
    )


def test_run_writes_stats_as_json():
    result = lifeboard("run", "-", "--generations", "2^64", "--to", "stats", input=GOSPER_GUN)
    assert json.loads(result.stdout)["population"] == 3_074_457_345_618_258_644
    empty = lifeboard("run", "-", "--rule", "HighLife", "--to", "stats", input="o!")
    assert json.loads(empty.stdout) == {
        "generation": 1,
        "population": 0,
        "rule": "B36/S23",
        "bounding_box": None,
    }


@pytest.mark.parametrize(
    ("name", "format"),
    [
        *((f"a.{export.suffix}", format) for format, export in EXPORTS.items()),
        ("A.PNG", "png"),
        ("a.mc.gz", "mc"),
        ("a.txt", "rle"),
    ],
)
def test_the_extension_of_the_output_chooses_the_format(tmp_path, name, format):
    assert lifeboard("run", "-", "-o", str(tmp_path / name)).exit_code == 0
    data = (tmp_path / name).read_bytes()
    data = gzip.decompress(data) if name.endswith(".gz") else data
    assert data == lifeboard("run", "-", "--to", format).stdout_bytes


def test_an_extension_that_cannot_be_written_needs_a_format(tmp_path):
    path = tmp_path / "a.jpg"
    refused = lifeboard("run", "-", "-o", str(path))
    assert (refused.exit_code, ".png" in refused.stderr, path.exists()) == (2, True, False)
    lifeboard("run", "-", "-o", str(path), "--to", "life106")
    assert path.read_text().startswith("#Life 1.06")


@pytest.mark.parametrize(
    ("rule", "is_warned"),
    [("Bosco's rule", True), ("B03/S23", True), ("B03/S238", False), ("/2/3", False)],
)
def test_run_says_when_golly_cannot_open_a_macrocell_file(rule, is_warned):
    result = lifeboard("run", "-", "--generations", "0", "--rule", rule, "--to", "mc")
    assert (result.exit_code, "export RLE" in result.stderr) == (0, is_warned)


@pytest.mark.parametrize(("rule", "is_noted"), [("LifeHistory", True), ("B36/S23Super", False)])
def test_run_says_when_another_rule_changes_states(rule, is_noted):
    result = lifeboard("run", "-", "--rule", rule, input="x = 2, y = 1, rule = LifeSuper\nAM!")
    assert (result.exit_code, "were changed" in result.stderr) == (0, is_noted)


def test_run_writes_the_same_bytes_as_the_page(tmp_path):
    text = f"#N Glider\nx = 3, y = 3\n{GLIDER}"
    client = build(Settings(data=str(tmp_path))).test_client()
    board = client.get("/").location
    client.post(f"{board}/open", data={"text": text})
    client.post(f"{board}/step")
    for format in EXPORTS:
        lifeboard("run", "-", "--to", format, "-o", str(tmp_path / "out"), input=text)
        assert (tmp_path / "out").read_bytes() == client.get(f"{board}/export.{format}").data
    client.application.extensions["lifeboard"].store.engine.dispose()


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["run", "missing.rle"], 1),
        (["run", "-", "--rule", "B9/S"], 1),
        (["run", "-", "-o", "missing/out.rle"], 1),
        (["identify", "missing.rle"], 1),
        (["run", "-", "--generations", "-1"], 2),
        (["run", "-", "--to", "bmp"], 2),
        (["identify"], 2),
        (["--port", "99999"], 2),
    ],
)
def test_exit_statuses(arguments, status):
    result = lifeboard(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert status == 2 or result.stderr.count("\n") == 1


def test_identify_describes_each_file(tmp_path):
    (tmp_path / "t.rle").write_text("3o$bo!")
    result = lifeboard("identify", "--json", "-", "missing.rle", str(tmp_path / "t.rle"))
    glider, tee = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert (glider["kind"], glider["displacement"], glider["lifespan"]) == (
        "spaceship",
        [1, 1],
        None,
    )
    assert tee["final_census"] == [{"name": "blinker", "apgcode": "xp2_7", "count": 4}]
    assert (
        lifeboard("identify", "-").stdout
        == "-: Glider, spaceship, period 4, displacement (1, 1), speed c/4, xq4_153\n"
    )


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_long_run_shows_progress_and_stops_cleanly(tmp_path):
    (tmp_path / "in.rle").write_text(ENDLESS)
    screen, terminal = os.openpty()
    arguments = ["run", tmp_path / "in.rle", "--generations", "1e9", "-o", tmp_path / "out"]
    with subprocess.Popen(
        [sys.executable, "-m", "webapp", *arguments], cwd=ROOT, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Generation" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # the terminal closes with the process
            while more := os.read(screen, 1000):
                shown += more
    os.close(screen)
    assert process.returncode == 130
    assert b"Traceback" not in shown
    assert not (tmp_path / "out").exists()


def test_another_port_is_tried_only_in_place_of_the_default():
    with listen("127.0.0.1", None) as first, listen("127.0.0.1", None) as second:
        port = first.getsockname()[1]
        assert DEFAULT_PORT <= port != second.getsockname()[1]
        assert "Cannot listen" in lifeboard("--port", str(port)).stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [("MAX_BOARDS", "many"), ("PUBLIC_URL", "life.example"), ("DATABASE_URL", "what")],
)
def test_a_bad_setting_gives_one_line_of_error(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv("LIFEBOARD_DATA", str(tmp_path))
    monkeypatch.setenv(f"LIFEBOARD_{name}", value)
    result = lifeboard("--port", "0")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


def test_identify_writes_to_any_code_page():
    result = CliRunner(charset="cp1251").invoke(main, ["identify", "-"], input="3o$bo!")
    assert result.stdout.endswith("leaves 4 x blinker\n")


def test_a_missing_driver_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.setenv("LIFEBOARD_DATA", str(tmp_path))
    monkeypatch.setenv("LIFEBOARD_DATABASE_URL", "postgresql:///lifeboard")
    assert "lifeboard[postgres]" in lifeboard("--port", "0").stderr


def test_a_file_name_outside_the_code_page(tmp_path):
    (tmp_path / "блок.rle").write_text("2o$2o!")
    result = CliRunner(charset="cp1252").invoke(main, ["identify", str(tmp_path / "блок.rle")])
    assert ".rle: Block, still life" in result.stdout


def test_run_stops_where_its_result_would_not_reopen():
    result = lifeboard("run", "-", input=f"#CXRLE Gen={10**1000}\n{GLIDER}")
    assert (result.exit_code, "10^1000" in result.stderr) == (1, True)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_every_ipv6_address_includes_the_ipv4_ones_that_are_printed():
    with listen("::", 0) as listener:
        assert not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


def test_rules_from_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFEBOARD_RULES", "")
    (tmp_path / "Crawl.rule").write_text(CRAWL)
    assert "--rules" in lifeboard("run", "-", input=CRAWLER).stderr
    trail = CRAWLER.replace("BA", "2B")
    for command in ["run", "identify"]:
        monkeypatch.setenv("LIFEBOARD_RULES", "")
        assert lifeboard(command, "-", "--rules", str(tmp_path), input=trail).exit_code == 0
    assert lifeboard("run", "-", "--rule", "Crawl", input="o!").stdout.endswith(f"BA!\n{CRAWL}")
    assert "without a pattern" in lifeboard("run", str(tmp_path / "Crawl.rule")).stderr


@pytest.mark.parametrize(
    ("before", "after", "runs"),
    [
        ("LifeHistory", "B36/S23", "obo!"),
        ("LifeHistory", "B36/S23History:K9*,9", "ABC!"),
        ("345/2/4", "/2/3", "A2B!"),
        ("345/2/4:S9", "R2,C2,S1,B0:T9,9", "3o!"),
    ],
)
def test_another_rule_keeps_the_states_that_it_has(before, after, runs):
    text = f"x = 3, y = 1, rule = {before}\nABC!"
    result = lifeboard("run", "-", "--generations", "0", "--rule", after, input=text)
    assert result.stdout.endswith(f"rule = {after}\n{runs}\n")


def test_identify_gives_a_rakes_output_and_a_gliders_measures(tmp_path):
    rake = next(entry for entry in built_in() if entry.id == "space-rake")
    (tmp_path / "rake.rle").write_text(rake.rle)
    result = lifeboard("identify", "--json", "-", str(tmp_path / "rake.rle"))
    glider, rake = map(json.loads, result.stdout.splitlines())
    assert [glider[key] for key in ("heat", "volatility", "mod", "symmetry")] == [4, 1, 2, "C1"]
    assert (rake["kind"], rake["period"], rake["displacement"]) == ("rake", 20, [10, 0])
    assert rake["emits"] == [{"name": "glider", "apgcode": "xq4_153", "count": 1}]
    assert (rake["heat"], rake["final_census"]) == (None, None)
    assert "rules: B3/S23 to B3678/S0235678\n" in lifeboard("identify", "--details", "-").stdout


@pytest.mark.parametrize(
    ("cells", "kind", "population", "said"),
    [
        ("2o$2o4$6bo$7bo$5b3o!", "settles", 9, "has already settled by generation 1,200"),
        ("!", "dies", 0, "has already died by generation 1,200"),
    ],
)
def test_identify_gives_no_lifespan_that_the_file_does_not_tell(cells, kind, population, said):
    def identified(generation, *flags):
        text = f"#CXRLE Gen={generation}\nx = 0, y = 0\n{cells}"
        return CliRunner().invoke(main, ["identify", "-", *flags], input=text).stdout

    assert said in identified(1200)
    facts = json.loads(identified(1200, "--json"))
    assert (facts["kind"], facts["lifespan"], facts["final_population"]) == (kind, None, population)
    assert json.loads(identified(0, "--json"))["lifespan"] == 0
