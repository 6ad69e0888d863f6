import pytest

from tests.support.clients import Client
from tests.support.games import WIN
from tests.support.servers import Site


@pytest.fixture(scope="session", params=["embedded", "redis+postgres"])
def site(request, tmp_path_factory):
    env = {"SPIDER_RATE_LIMITS": "off"}
    if request.param != "embedded":
        # In-process tests empty database 0.
        env["REDIS_URL"] = request.getfixturevalue("redis_server").url[:-1] + "1"
        env["DATABASE_URL"] = request.getfixturevalue("postgres_server").url
    with Site(tmp_path_factory.mktemp("site"), **env) as site:
        yield site


@pytest.fixture(scope="session")
def code(site):
    return site.import_deal(WIN["deal"])


@pytest.fixture
def player(site, code):
    """A new player at the opening of a deal with a known win."""
    with Client(site, query=f"deal={code}") as client:
        yield client
