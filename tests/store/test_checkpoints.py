"""What Redis and SQL promise each other."""

import asyncio

import pytest

from game.models import Game
from game.runtime.outage import Unavailable
from game.runtime.threads import in_sql
from game.services.worker import work
from game.store import rows
from game.store.record import now_ms
from tests.support.games import WIN_ROUTE
from tests.support.local import LocalClient

pytestmark = pytest.mark.parametrize("arrangement", ["redis"], indirect=True)


def key_of(raw_redis):
    [key] = raw_redis.keys("*:game:*")
    return key


async def test_a_key_expires_only_once_sql_has_its_content(player, store, raw_redis):
    assert raw_redis.ttl(key_of(raw_redis)) > 0
    await player.play(["d"])
    assert (raw_redis.ttl(key_of(raw_redis)), (await player.row()).ply) == (-1, 0)
    assert await store.checkpoint() == 1
    assert (await player.row()).ply == 1
    assert all(raw_redis.ttl(key) > 0 for key in raw_redis.keys("*"))
    assert await store.checkpoint() == 0


async def test_a_move_during_a_checkpoint_stays_due(player, store, raw_redis):
    await player.play(["d"])
    read = await store.load(player.key, player.game["id"])
    await player.play(["d"])
    await store._checkpoint([read])
    assert raw_redis.ttl(key_of(raw_redis)) == -1
    await store.checkpoint()
    assert (await player.row()).ply == 2


async def test_a_wiped_game_returns_from_its_checkpoint_with_a_new_version(
    player, store, raw_redis
):
    kept = await player.play(WIN_ROUTE[:40])
    await store.checkpoint()
    await player.play(WIN_ROUTE[40:42])
    raw_redis.flushdb()
    raw_redis.script_flush()
    began = now_ms()
    reply = await player.ask("move", move=WIN_ROUTE[42])
    assert (reply["code"], reply["game"]["columns"]) == ("stale", kept["columns"])
    assert reply["game"]["version"] >= began
    assert (await player.play(WIN_ROUTE[40:]))["status"] == "won"
    raw_redis.flushdb()
    assert (await player.reconnect())["status"] == "won"


async def test_a_late_checkpoint_does_not_overwrite_a_newer_one(player, store):
    await player.play(["d"])
    late = await store.load(player.key, player.game["id"])
    await player.play(["d"])
    await store.checkpoint()
    await in_sql(rows.checkpoint, [late])
    assert (await player.row()).ply == 2


async def test_each_game_of_a_batch_meets_its_own_fate(store, raw_redis):
    plain, coached, moved_on, deleted, evicted = players = [
        await LocalClient().begin() for _ in range(5)
    ]
    for plies, player in enumerate(players, start=1):
        await player.play(WIN_ROUTE[:plies])
    ids = [player.game["id"] for player in players]
    await in_sql(Game.objects.filter(id=ids[1]).update, assisted=True)
    await in_sql(Game.objects.filter(id=ids[2]).update, revision=100, ply=9)
    await in_sql(Game.objects.filter(id=ids[3]).delete)
    raw_redis.delete(*raw_redis.keys(f"*:{ids[4]}"))
    assert await store.checkpoint() == 5
    stored = [await player.row() for player in (plain, coached, moved_on, evicted)]
    assert [row.ply for row in stored] == [1, 2, 9, 0]
    assert [row.assisted for row in stored] == [False, True, False, False]
    assert raw_redis.keys(f"*:{deleted.game['id']}") == []
    assert await store.checkpoint() == 0


async def test_a_checkpoint_does_not_revive_a_deleted_game(player, store, raw_redis):
    await player.play(["d"])
    await in_sql(Game.objects.all().delete)
    await store.checkpoint()
    assert await in_sql(Game.objects.count) == 0
    assert raw_redis.keys("*:game:*") == []


@pytest.mark.parametrize("finisher", ["worker", "next load"])
async def test_a_win_that_a_crash_interrupted_is_recorded(player, store, monkeypatch, finisher):
    def crash(games):
        raise SystemError

    await player.play(WIN_ROUTE[:-1])
    with monkeypatch.context() as patch:
        patch.setattr(store.store, "_checkpoint", crash)
        with pytest.raises(SystemError):
            await player.play(WIN_ROUTE[-1:])
    assert (await player.row()).status == "playing"
    stop = asyncio.Event()
    stop.set()
    await (work(stop) if finisher == "worker" else player.reconnect())
    assert (await player.row()).status == "won"


async def test_a_stopped_redis_is_unavailable_and_a_restarted_one_works(store, redis_server):
    await store.ping()
    redis_server.stop()
    for call in (store.ping(), store.store.aload("nobody", "nothing")):
        with pytest.raises(Unavailable):
            await call
    redis_server.start()
    await store.ping()


async def test_after_its_key_has_expired_a_game_goes_on_from_its_version(player, store, raw_redis):
    await player.play(["d"])
    versions = [player.game["version"]]
    for look_first in (False, True, True):
        await store.checkpoint()
        raw_redis.delete(key_of(raw_redis))
        if look_first:
            await player.reconnect()
            raw_redis.delete(key_of(raw_redis))
        versions.append((await player.play(["d"]))["version"])
    assert player.game["ply"] == 4
    assert versions == sorted(set(versions))


async def test_a_version_lost_with_redis_never_names_another_table(player, store, raw_redis):
    await player.play(["d"])
    await store.checkpoint()
    lost = await player.play(["d"])
    raw_redis.flushdb()
    other_tab = LocalClient(player.token)
    await other_tab.reconnect()
    assert (await other_tab.play([other_tab.game["legal"][0]]))["version"] > lost["version"]
    assert (await player.ask("undo"))["code"] == "stale"
