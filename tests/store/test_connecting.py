import os

import pytest

from tests.postgresql import binaries
from tests.reference import needs
from tests.web.player import Player
from webapp.settings import Settings
from webapp.store.database import connect
from webapp.web.app import build

needs_postgresql = needs(binaries(), "PostgreSQL")


@pytest.mark.parametrize("name", ["my%20data", "a#b@c", *(["what?"] if os.name != "nt" else [])])
def test_a_data_folder_may_have_any_name(tmp_path, name):
    connect(Settings(data=str(tmp_path / name)).database(), 1)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name / "lifeboard.sqlite3").exists()


@pytest.mark.skipif(os.name == "nt", reason="needs a question mark in a name")
def test_a_database_that_the_first_release_misplaced_is_copied_into_place_once(tmp_path):
    def add_probe_and_count(url):
        engine = connect(url, 1)
        with engine.begin() as connection:
            connection.exec_driver_sql("INSERT INTO probes (data) VALUES (x'00')")
            count = connection.exec_driver_sql("SELECT count(*) FROM probes").scalar()
        engine.dispose()
        return count

    settings = Settings(data=str(tmp_path / "what?"))
    misplaced = f"sqlite:///{tmp_path}/what"
    assert add_probe_and_count(misplaced) == 1
    assert [add_probe_and_count(settings.database()) for _ in range(2)] == [2, 3]
    assert (tmp_path / "what?/lifeboard.sqlite3").exists()
    assert add_probe_and_count(misplaced) == 2


@needs_postgresql
def test_a_database_without_an_encoding(cluster, tmp_path):
    cluster.execute("CREATE DATABASE plain ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    app = build(Settings(data=str(tmp_path), database_url=f"{cluster.address}/plain"))
    player, name = Player(app), "Ж" * 100
    player.post("rename", name=name)
    assert player.pattern.name == name
    app.extensions["lifeboard"].store.engine.dispose()


@needs_postgresql
def test_the_options_in_an_address_are_kept(cluster):
    engine = connect(f"{cluster.new_database()}?options=-c%20work_mem%3D7MB", 3)
    with engine.connect() as connection:
        shown = [
            connection.exec_driver_sql(f"SHOW {name}").scalar()
            for name in ("work_mem", "lock_timeout")
        ]
    engine.dispose()
    assert shown == ["7MB", "3s"]
