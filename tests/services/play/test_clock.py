import pytest

pytestmark = pytest.mark.usefixtures("time")


async def seconds(player):
    return (await player.ask("sync"))["game"]["clock"]["ms"] / 1000


async def watch(player, time, ticks):
    for _ in range(ticks):
        time.shift(5)
        await player.ask("tick")


async def test_the_clock_starts_at_the_first_move(player, time):
    await watch(player, time, 3)
    assert await seconds(player) == 0
    await player.play(["d"])
    await watch(player, time, 3)
    assert await seconds(player) == 15


async def test_a_tablet_locked_for_twenty_minutes_adds_one_capped_gap(player, time):
    await player.play(["d"])
    await watch(player, time, 12)
    time.shift(20 * 60)
    await player.ask("tick")
    assert await seconds(player) == 70


@pytest.mark.parametrize("how", ["pause", "hide", "disconnect"])
async def test_the_clock_stands_while_the_player_is_away(player, time, how):
    await player.play(["d"])
    time.shift(3)
    if how == "disconnect":
        await player.connection.leave()
    else:
        await (player.ask("pause") if how == "pause" else player.ask("tick", hidden=True))
    time.shift(8)
    assert (await player.reconnect())["clock"] == {"ms": 3000, "running": False}
    await player.ask("resume" if how == "pause" else "tick")
    time.shift(2)
    assert await seconds(player) == 5


async def test_undo_does_not_turn_the_clock_back(player, time):
    await player.play(["d"])
    time.shift(4)
    await player.ask("undo")
    time.shift(4)
    assert await seconds(player) == 8


async def test_a_restarted_game_comes_back_with_its_clock_even_after_two_restarts(player, time):
    left = await player.play(["d", "d"])
    time.shift(7)
    await player.ask("restart")
    await player.ask("restart")
    await watch(player, time, 2)
    game = await player.reconnect()
    assert (game["score"], game["clock"]["ms"], game["left_ply"]) == (500, 0, 2)
    back = (await player.ask("goto", ply=2))["game"]
    assert (back["columns"], back["clock"]["ms"], back["left_ply"]) == (left["columns"], 7000, None)


async def test_the_next_move_after_a_restart_lets_the_old_game_go(player, time):
    await player.play(["d", "d"])
    time.shift(7)
    await player.ask("restart")
    game = await player.play(["d"])
    assert (game["plies"], game["left_ply"], game["restarts"]) == (1, None, 1)
    assert game["clock"] == {"ms": 0, "running": True}
