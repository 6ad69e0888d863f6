from contextlib import contextmanager

import pytest

from tests.support.clients import Client
from tests.support.games import WIN
from tests.support.servers import Site


@contextmanager
def running(folders, **stores):
    with Site(folders.mktemp("site"), SPIDER_RATE_LIMITS="off", **stores) as site:
        site.deal = site.import_deal(WIN["deal"])
        yield site


@pytest.fixture(scope="session")
def embedded_site(tmp_path_factory):
    with running(tmp_path_factory) as site:
        yield site


@pytest.fixture(scope="session")
def production_site(tmp_path_factory, redis_server, postgres_server):
    # In-process tests empty database 0.
    stores = {"REDIS_URL": redis_server.url[:-1] + "1", "DATABASE_URL": postgres_server.url}
    with running(tmp_path_factory, **stores) as site:
        yield site


@pytest.fixture(params=["embedded", "production"])
def site(request):
    """Both stay up. One fixture with two forms would be started anew for each file."""
    return request.getfixturevalue(f"{request.param}_site")


@pytest.fixture
def code(site):
    return site.deal


@pytest.fixture
def player(site, code):
    """A new player at the opening of a deal with a known win."""
    with Client(site, query=f"deal={code}") as client:
        yield client
