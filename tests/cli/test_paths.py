"""On Windows the names of files are expanded, and no other argument is."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from webapp.cli import main, paths


@pytest.fixture
def lifeboard(monkeypatch, tmp_path, capsys):
    """Runs the command as on Windows, in a folder with two patterns that is also the home."""
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Path("a.rle").write_text("3o!")
    Path("ab").write_text("2o$2o!")
    Path("b.rle").write_text("2o$2o!")
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(click.core.os) | {"name": "nt"}))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lifeboard", *arguments])
        main(prog_name="lifeboard", standalone_mode=False)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("seed", ["*", "~", "$HOME"])
def test_a_seed_arrives_as_typed(lifeboard, seed):
    found = lifeboard("search", "--soups=1", "--seed", seed, "--json")
    assert json.loads(found)["seed"] == seed


def test_a_formula_arrives_as_typed(lifeboard):
    assert "#N a*b\n" in lifeboard("circuit", "a*b")


def test_wildcards_name_files(lifeboard):
    lines = lifeboard("identify", "*.rle", "--json").splitlines()
    assert [json.loads(line)["file"] for line in lines] == ["a.rle", "b.rle"]


def test_one_file_may_be_named_by_a_wildcard_or_from_home(lifeboard, tmp_path):
    lifeboard("run", "a*.rle", "-o", "~/out.txt")
    assert "o$o$o!" in (tmp_path / "out.txt").read_text()
    with pytest.raises(click.BadParameter, match="matches 2 files"):
        lifeboard("run", "*.rle")
