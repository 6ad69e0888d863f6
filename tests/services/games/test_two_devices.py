"""What one device played offline meets what another did meanwhile, or a restored backup."""

from datetime import timedelta

import pytest

from game.models import Deal, Game, KeptBatch
from game.runtime.threads import in_sql
from game.services.games import kept
from game.services.players import history
from game.store import rows
from tests.support.banks import shelve
from tests.support.games import WIN, WIN_ROUTE
from tests.support.local import LocalClient


async def send(device, game, moves, commands, **fields):
    """As the page does once the plain batch was stale."""
    played_on = {"moves": " ".join(moves), "ply": len(moves)}
    fields = {"batch": "offline", "deal": game["deal"], "base": played_on} | fields
    return await device.ask(
        "catch_up", game=game["id"], version=game["version"], commands=" ".join(commands), **fields
    )


async def outcomes():
    return await in_sql(list, Game.objects.played().values_list("id", "status"))


@pytest.mark.parametrize("offline_until", [20, None])
async def test_giving_up_a_stale_copy_is_no_loss(player, offline_until):
    phone = await player.play(WIN_ROUTE[:5])
    await player.ask("new", suits=1)
    reply = await send(player, phone, WIN_ROUTE[:5], WIN_ROUTE[5:offline_until], ms=9000)
    assert reply["in_step"]
    if offline_until:
        await player.play(WIN_ROUTE[offline_until:])
    assert await outcomes() == [(phone["id"], "won")]


async def test_nor_is_it_when_the_win_arrives_first(player):
    desktop = await player.play(WIN_ROUTE[:5])
    await player.play(WIN_ROUTE[5:])
    await send(player, desktop, WIN_ROUTE[:5], ["give_up"], ms=1000)
    assert await outcomes() == [(desktop["id"], "won")]


async def test_a_game_that_went_its_own_way_and_was_given_up_stays_so(player):
    phone = await player.play(WIN_ROUTE[:5])
    await player.play(["d"])
    await player.ask("new", suits=1)
    second = (await send(player, phone, WIN_ROUTE[:5], WIN_ROUTE[5:], ms=9000))["game"]
    assert dict(await outcomes()) == {phone["id"]: "given_up", second["id"]: "won"}


async def test_time_spent_thinking_on_another_device_stays_on_the_clock(time, player):
    game = await player.play(WIN_ROUTE[:1])
    for _ in range(4):
        time.shift(6)
        await player.ask("tick")
    moved = await send(player, game, [], WIN_ROUTE[1:2], ms=3000, base=None)
    assert moved["game"]["clock"]["ms"] == 24_000
    again = {"ms": 1000, "base": None, "batch": "again"}
    restarted = await send(player, moved["game"], [], ["restart", WIN_ROUTE[0]], **again)
    assert restarted["game"]["clock"]["ms"] == 1000


async def test_a_contests_other_line_opens_as_practice_when_it_has_closed(time, store, player):
    await in_sql(shelve, shelf="reserve")
    route = await (await player.open_daily()).route()
    phone = await player.play(route[:2])
    contest = await player.play(["d"])
    # A line against the rules is answered alike, or a guesser would learn from the answer.
    for batch, commands in (("offline", route[2:6]), ("guess", ["0>1:9"])):
        reply = await send(player, phone, route[:2], commands, batch=batch)
        assert (reply["kept"], reply["count"], reply["game"]) == (True, len(commands), contest)
    await kept.open_all()
    await store.checkpoint()
    assert len(await outcomes()) == 1

    time.shift(timedelta(days=2))
    await kept.open_all()
    await store.checkpoint()
    [practice] = await in_sql(list, history.games_of(player.key).filter(kind="practice"))
    assert (await player.reconnect(game=practice.id))["ply"] == 6
    assert not await in_sql(KeptBatch.objects.exists)


@pytest.mark.parametrize("line", [WIN_ROUTE, [*WIN_ROUTE[:3], "d"]], ids=["won", "another way"])
async def test_after_a_restore_the_browsers_later_game_takes_its_place(player, store, line):
    backed_up = await player.play(WIN_ROUTE[:5])
    await in_sql(restore, store.store, player.key)
    later = backed_up | {"version": backed_up["version"] + 40}
    reply = await send(LocalClient(player.token), later, line, [], ms=9000)
    assert (reply["game"]["id"], reply["game"]["ply"]) == (backed_up["id"], len(line))
    assert reply["game"]["version"] > later["version"]
    assert len(await outcomes()) == 1


def restore(store, player):
    with pytest.raises(InterruptedError), store.closing(player):
        # It leaves the games in SQL alone.
        raise InterruptedError
    rows.mark_restored()


async def test_a_game_and_a_deal_that_a_restore_lost_come_back(store):
    lost = {"id": "LostWithDeal", "version": 93, "deal": "22222222"}
    reply = await send(LocalClient(), lost, WIN_ROUTE, [], ms=300_000, cards=WIN["deal"])
    assert (reply["game"]["status"], reply["game"]["clock"]["ms"]) == ("won", 300_000)
    assert (await in_sql(Deal.objects.get)).code == reply["game"]["deal"] != lost["deal"]
