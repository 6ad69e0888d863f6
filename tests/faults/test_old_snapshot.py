import pytest

from tests.support.games import WIN_ROUTE, shuttling


@pytest.mark.parametrize("arrangement", ["redis"], indirect=True)
async def test_a_win_is_recorded_even_if_redis_came_back_older_than_sql(player, store, raw_redis):
    [key] = raw_redis.keys("*:game:*")
    snapshot = raw_redis.hgetall(key)
    await player.play(shuttling(len(WIN_ROUTE) + 10))
    await store.checkpoint()
    raw_redis.delete(key)
    raw_redis.hset(key, mapping=snapshot)

    assert (await player.reconnect())["ply"] == 0
    assert (await player.play(WIN_ROUTE))["status"] == "won"
    row = await player.row()
    assert (row.status, row.ply) == ("won", len(WIN_ROUTE))
