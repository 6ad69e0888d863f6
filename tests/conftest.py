from datetime import UTC, datetime
from functools import partial

import pytest
import redis
import time_machine
from django.utils import translation

from game.runtime import limits, news, redis_link
from game.runtime.threads import in_sql
from game.store.current import current_store
from tests.support.local import LocalClient
from tests.support.servers import PostgresServer, RedisServer, Site

Site.shares_migrations = True


class Awaited:
    """A store's synchronous calls, for a test on the event loop."""

    def __init__(self, store):
        self.store = store

    def __getattr__(self, name):
        return partial(in_sql, getattr(self.store, name))


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server():
    # Nothing crashes this one, so it need not wait for the disk.
    with PostgresServer("-F") as server:
        yield server


@pytest.fixture
def raw_redis(redis_server, settings):
    """Puts this process on an empty Redis, and gives a client to look into it."""
    settings.REDIS_URL = redis_server.url
    with redis.Redis.from_url(redis_server.url, decode_responses=True) as client:
        client.flushdb()
        yield client


@pytest.fixture(params=["embedded", "redis"])
def arrangement(request):
    if request.param == "redis":
        request.getfixturevalue("raw_redis")
    return request.param


@pytest.fixture
async def store(arrangement, transactional_db):
    """The store that the services use, in each arrangement."""
    news.channel()
    yield Awaited(current_store())
    await redis_link.close()


@pytest.fixture(autouse=True)
def unspent_limits():
    limits._limiter("").storage.reset()


@pytest.fixture(autouse=True)
def finnish():
    """The test client leaves the language of its last request active."""
    translation.deactivate()


@pytest.fixture
def time():
    """Stands at noon in Helsinki on Friday 15 January 2027, until it is moved."""
    with time_machine.travel(datetime(2027, 1, 15, 10, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
async def player(store):
    """A new player at the opening of a deal with a known win."""
    return await LocalClient().begin()
