"""Sites that the tests share. They have no worker, so nothing changes unless a test asks."""

import pytest

from tests.faults.production import Production
from tests.faults.visits import visit
from tests.support.games import WIN
from tests.support.servers import PostgresServer, RedisServer, Site, wait_until

QUIET = {"SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}


@pytest.fixture(scope="session")
def shared_production(tmp_path_factory):
    folder = tmp_path_factory.mktemp("production")
    with PostgresServer() as postgres, RedisServer(folder) as redis:
        stores = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with Site(folder, "--no-worker", **stores, **QUIET) as site:
            yield Production(site, postgres, redis)


@pytest.fixture
def production(shared_production):
    """Healthy again, whatever the last test did to it."""
    wait_until(lambda: visit(shared_production.site, "/healthz").status == 200)
    return shared_production


@pytest.fixture(scope="session")
def embedded(tmp_path_factory):
    """A site on SQLite alone. It has `log`, a path, and `deal`, which `WIN_ROUTE` wins."""
    folder = tmp_path_factory.mktemp("embedded")
    site = Site(folder, "--no-worker", **QUIET)
    site.log = folder / "log"
    with site.log.open("a") as site.stderr, site:
        site.deal = site.import_deal(WIN["deal"])
        yield site
