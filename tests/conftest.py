import pytest
from hypothesis import HealthCheck, settings

from tests.postgresql import Cluster, binaries
from tests.reference import needs
from webapp.life.engines import warm_up

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_background_compiling(monkeypatch):
    """Otherwise which engine a test gets would depend on timing."""
    monkeypatch.setattr(warm_up, "in_background", lambda: None)


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(
    params=["sqlite", pytest.param("postgresql", marks=needs(binaries(), "PostgreSQL"))]
)
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.sqlite3'}"
    return request.getfixturevalue("cluster").new_database()
