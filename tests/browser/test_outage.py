import pytest
import redis
from playwright.sync_api import expect

from tests.browser.deals import DEALS
from tests.support.servers import DURABLE, RedisServer, Site


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), *DURABLE) as server:
        yield server


@pytest.fixture(scope="module")
def url(store, tmp_path_factory):
    env = {"REDIS_URL": store.url, "SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
    with Site(tmp_path_factory.mktemp("site"), "--no-worker", **env) as site:
        yield f"{site.url}/jako/{site.import_deal(DEALS['practice'])}/"


def expect_calm_notice(player):
    expect(player.part("link")).to_have_text("Häiriö palvelussa", timeout=20_000)


def expect_one_stored_move(player):
    player.expect_moves(1)
    expect(player.part("link")).to_be_empty()
    assert player.stored_columns()[2][-1] == "6H"
    player.reload().expect_moves(1)


def test_a_move_made_while_redis_is_down_lands_once_by_itself(arrive, url, store):
    player = arrive(url)
    store.kill()
    try:
        player.drag("0>2:1")
        expect_calm_notice(player)
    finally:
        store.start()
    expect_one_stored_move(player)


def test_the_notice_also_shows_when_games_can_be_read_but_not_written(arrive, url, store):
    player = arrive(url)
    with redis.Redis.from_url(store.url) as client:
        client.config_set("maxmemory", 1)
        try:
            player.drag("0>2:1")
            expect_calm_notice(player)
        finally:
            client.config_set("maxmemory", 0)
    expect_one_stored_move(player)
