"""Workers share the games that are behind."""

import asyncio
import threading
from collections import Counter

import pytest
from django.db import OperationalError

from game.models import Game
from game.runtime.outage import Unavailable
from game.runtime.threads import in_sql
from game.store import claims, redis_store, rows
from game.store.redis_store import BEHIND
from tests.support.local import LocalClient

pytestmark = pytest.mark.parametrize("arrangement", ["redis"], indirect=True)

MINUTE = 60_000


@pytest.fixture(autouse=True)
def lasting_claims(monkeypatch):
    """However slowly a test runs, a claim lasts until the test ages it."""
    monkeypatch.setattr(claims, "CLAIM_MS", MINUTE)


def age_claims(raw_redis, ms):
    for key in raw_redis.zrange(claims.CLAIMS, 0, -1):
        raw_redis.zincrby(claims.CLAIMS, -ms, key)


@pytest.fixture
async def claimed(player):
    """A player whose move another worker has claimed, and not written."""
    await player.play(["d"])
    assert claims.take(BEHIND, claims.unclaimed(BEHIND))
    return player


async def test_two_workers_drain_a_backlog_and_write_no_game_twice(store, monkeypatch):
    players = [await LocalClient().begin() for _ in range(9)]
    for player in players:
        await player.play(["d"])
    written, write, both = Counter(), rows.checkpoint, threading.Barrier(2, timeout=30)
    met = set()

    def counting(games):
        # Each waits in its first batch, until the other has one too.
        if threading.get_ident() not in met:
            met.add(threading.get_ident())
            both.wait()
        written.update(game.record.id for game in games)
        return write(games)

    monkeypatch.setattr(redis_store, "CHECKPOINT_BATCH", 2)
    monkeypatch.setattr(rows, "checkpoint", counting)
    shares = await asyncio.gather(store.checkpoint_share(), store.checkpoint_share())
    assert (sum(shares), min(shares) > 0) == (9, True)
    assert written == Counter(player.game["id"] for player in players)
    assert await in_sql(Game.objects.filter(ply=1).count) == 9


async def test_a_busy_game_is_not_written_again_by_the_next_worker(player, store, raw_redis):
    await player.play(["d"])
    assert await store.checkpoint_share() == 1
    await player.play(["d"])
    assert await store.checkpoint_share() == 0
    age_claims(raw_redis, MINUTE)
    assert (await store.checkpoint_share(), (await player.row()).ply) == (1, 2)


@pytest.mark.parametrize("ms", [MINUTE, -MINUTE], ids=["later", "clock set back"])
async def test_a_dead_workers_claim_runs_out(claimed, store, raw_redis, ms):
    assert await store.checkpoint_share() == 0
    age_claims(raw_redis, ms)
    assert (await store.checkpoint_share(), (await claimed.row()).ply) == (1, 1)


async def test_a_stopping_worker_writes_claimed_games_too(claimed, store):
    assert (await store.checkpoint(), (await claimed.row()).ply) == (1, 1)


async def test_no_round_succeeds_while_the_database_refuses_the_games(player, store, monkeypatch):
    def refuse(*games):
        raise OperationalError

    await player.play(["d"])
    monkeypatch.setattr(rows, "checkpoint", refuse)
    for _ in range(2):
        with pytest.raises(Unavailable):
            await store.checkpoint_share()
    assert claims.take(BEHIND, claims.unclaimed(BEHIND))
    monkeypatch.setattr(rows, "reach", refuse)
    with pytest.raises(Unavailable):
        await store.checkpoint_share()


async def test_a_full_redis_is_still_checkpointed(player, store, raw_redis):
    await player.play(["d"])
    raw_redis.config_set("maxmemory", 1)
    try:
        assert await store.checkpoint_share() == 1
    finally:
        raw_redis.config_set("maxmemory", 0)
    assert not raw_redis.exists(BEHIND)
