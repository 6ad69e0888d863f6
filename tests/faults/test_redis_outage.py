"""What a process can do again, by itself, once Redis is back."""

import asyncio

import pytest
import redis
from channels.layers import get_channel_layer

from game.live.feeds.feed import Feed
from game.runtime import redis_link
from game.runtime.threads import in_sql
from game.services.health import can_serve
from tests.support.banks import shelve
from tests.support.local import LocalClient
from tests.support.servers import DURABLE, RedisServer, wait_until


@pytest.fixture
async def server(tmp_path, settings, transactional_db, monkeypatch):
    # Only a word over the channel layer can then cause a push.
    monkeypatch.setattr(Feed, "patience", 3600)
    with RedisServer(tmp_path, *DURABLE) as server:
        settings.REDIS_URL = server.url
        layer = "channels_redis.pubsub.RedisPubSubChannelLayer"
        settings.CHANNEL_LAYERS = {"default": {"BACKEND": layer, "CONFIG": {"hosts": [server.url]}}}
        await in_sql(shelve, 2, shelf="reserve")
        yield server
        await get_channel_layer().flush()
        await redis_link.close()


async def subscribed(server, topic):
    with redis.Redis.from_url(server.url) as client:
        await asyncio.to_thread(wait_until, lambda: client.pubsub_channels(f"*{topic}*"), 20)


async def restart(server):
    server.kill()
    await asyncio.to_thread(server.start)


async def push(player, wanted):
    async with asyncio.timeout(30):
        while not wanted(message := await player.pushed.get()):
            pass
    player.watcher.leave()
    return message


async def test_a_live_list_is_pushed_again_after_a_restart(server):
    looking, winner = [await LocalClient().open_daily() for _ in range(2)]
    await looking.ask("watch", suits=1)
    await subscribed(server, "daily")
    await restart(server)
    await subscribed(server, "daily")
    await winner.win()
    assert len((await push(looking, lambda board: board["won"]))["top"]) == 1


async def test_a_race_is_pushed_again_after_a_restart(server):
    host, guest = [await LocalClient().begin() for _ in range(2)]
    code = (await host.ask("race", suits=1, difficulty="easy"))["code"]
    await subscribed(server, code)
    await restart(server)
    await subscribed(server, code)
    await guest.ask("join", race=code)
    assert (await push(host, lambda race: len(race["racers"]) == 2))["code"] == code
    guest.watcher.leave()


async def test_a_list_first_watched_during_an_outage_is_pushed_after_it(server, caplog):
    looking, winner = [await LocalClient().open_daily() for _ in range(2)]
    server.kill()
    await looking.ask("watch", suits=1)
    await asyncio.to_thread(wait_until, lambda: "layer is not answering" in caplog.text, 20)
    await asyncio.to_thread(server.start)
    await subscribed(server, "daily")
    await winner.win()
    assert len((await push(looking, lambda board: board["won"]))["top"]) == 1


async def test_a_process_that_slept_through_a_restart_is_healthy_at_once(server):
    assert await in_sql(can_serve)
    await restart(server)
    assert await in_sql(can_serve)


async def test_a_full_redis_is_not_healthy(server):
    with redis.Redis.from_url(server.url) as client:
        client.config_set("maxmemory", 1)
        assert not await in_sql(can_serve)
        client.config_set("maxmemory", 0)
        assert await in_sql(can_serve)
