"""Races that do not end with everyone at the finish, and the rematches after them."""

import asyncio
import itertools

import pytest

from game.live.feeds import feed
from game.models import Game, PlayerGroup, Race
from game.runtime.threads import in_sql
from game.services.players import history
from game.services.races.lobby import enter, start
from game.services.races.running import advance_all
from tests.support.banks import shelve
from tests.support.groups import Person
from tests.support.local import Browser

pytestmark = pytest.mark.usefixtures("time")
_batches = itertools.count()


async def send(racer, *batches):
    for commands in batches:
        at = {"game": racer.game["id"], "version": racer.game["version"]}
        reply = await racer.ask("catch_up", batch=f"b{next(_batches)}", commands=commands, **at)
        assert reply["type"] == "caught_up", reply


async def look(racer, at=None):
    race = await racer.ask("join", race=racer.race)
    return race | next(entry for entry in race["racers"] if entry["id"] == (at or racer).you)


async def resign(*racers):
    for racer in racers:
        await racer.ask("resign", race=racer.race)


async def vanish(*racers):
    for racer in racers:
        racer.watcher.leave()
    # The feed sees them out beside the test.
    await asyncio.gather(*(task for task in feed._beside if task.get_loop().is_running()))
    await in_sql(advance_all)


async def wait(time, seconds):
    time.shift(seconds)
    await in_sql(advance_all)


async def rematch(racer, code):
    return (await racer.browser().post(f"/kisa/{code}/revanssi/")).url.split("/")[2]


@pytest.mark.parametrize("back", ["restart", "undo undo undo goto:2"])
async def test_the_furthest_table_is_placed_and_replayed(running, back):
    leader, second, _ = running
    route = await leader.route()
    await second.play(route[:5])
    await send(leader, *route[:23])
    reached = (await look(leader))["progress"]
    assert reached["runs"] > 0
    # The new line overwrites the old one, and is itself turned back from.
    await send(leader, f"{back} d", "undo d")
    live = await look(leader)
    assert (live["place"], live["progress"]) == (1, reached)

    await resign(*running)
    final = await look(leader)
    assert (final["place"], final["progress"]) == (1, reached | {"status": "given_up"})
    frames = (await Browser().get(f"/uusinta/{final['replay']}/0/")).json()["frames"]
    assert [frame["move"] for frame in frames] == [*route[:23], None]


async def test_a_second_try_counts_once_it_is_further(running):
    racer = running[0]
    await racer.play((await racer.route())[:10])
    await racer.ask("restart")
    await racer.win()
    row = await racer.row()
    assert ((await look(racer))["progress"]["runs"], row.furthest) == (8, "")


async def test_absent_racers_are_waited_for_two_minutes_and_lose_nothing_by_returning(
    running, time
):
    waiting, flaky, gone = running
    await flaky.play((await flaky.route())[:5])
    await vanish(flaky, gone)
    await look(waiting)
    await wait(time, 5)
    assert (await look(waiting))["closes_in_ms"] is None
    await resign(waiting)
    assert (await look(waiting))["closes_in_ms"] == 120_000
    assert "kisa päättyy klo 12.02" in await waiting.browser().text(f"/kisa/{waiting.race}/")

    await wait(time, 119)
    assert (await flaky.reconnect(race=flaky.race))["ply"] == 5
    assert (await look(flaky))["closes_in_ms"] is None
    await vanish(flaky)
    # A move is a sign of life, even from a socket that does not watch the race.
    await wait(time, 100)
    await flaky.play(["d"])
    await wait(time, 0)
    await wait(time, 119)
    assert (await look(waiting))["closes_in_ms"] == 1000

    await wait(time, 1)
    final = await look(waiting, at=flaky)
    assert (final["status"], final["progress"]["cutoff"]) == ("ended", "absence")
    assert "Jäi kesken" in await Browser().text(f"/uusinta/{final['replay']}/")


async def test_a_party_that_drops_together_has_ten_minutes(running, time):
    await vanish(*running)
    await wait(time, 599)
    assert (await in_sql(Race.objects.get)).ended_at is None
    await wait(time, 1)
    assert (await in_sql(Race.objects.get)).ended_at


async def test_a_race_without_a_finisher_has_no_winner_and_says_why_each_game_ended(running, time):
    leader, quitter, _ = running
    await leader.play((await leader.route())[:10])
    await quitter.play(["d"])
    await resign(quitter)
    await wait(time, 3700)
    name = (await look(leader))["name"]
    results = await leader.browser().text(f"/kisa/{leader.race}/")
    assert f"ei ole voittajaa. Pisimmälle pääsi {name}" in results
    assert f"1 {name}" not in results
    assert (results.count("aika loppui"), results.count("luovutti")) == (2, 1)
    assert [(await in_sql(history.race_figures, r.key))["led"] for r in running] == [1, 0, 0]
    own = await leader.browser().text("/omat-tilastot/")
    assert ("Aika loppui" in own, "Luovutettu" in own, "pisimmällä 1" in own) == (True, False, True)
    assert "Luovutettu" in await quitter.browser().text("/omat-tilastot/")
    assert (await in_sql(Game.objects.get, id=leader.game["id"])).clock_ms == 3_600_000


async def test_a_late_rematch_waits_where_the_party_comes_next(running, time):
    host, guest, late = running
    first = host.race
    await in_sql(shelve, shelf="reserve")
    await resign(*running)
    second = await rematch(host, first)
    await in_sql(enter, guest.key, "", second)
    await in_sql(start, host.key, second)
    time.shift(5)

    assert "Revanssi on jo alkanut" in await late.browser().text(f"/kisa/{first}/")
    assert "Ota revanssi" in await late.browser().text(f"/kisa/{second}/")
    third = await rematch(late, first)
    assert third not in (first, second)
    assert "Muut pelaavat vielä" in await late.browser().text(f"/kisa/{third}/")
    assert await rematch(late, first) == third
    # An old tab leads a racer back to the race that they are in.
    assert await rematch(guest, first) == second

    for racer in (host, guest):
        await racer.ask("resign", race=second)
    assert "Revanssi odottaa" in await host.browser().text(f"/kisa/{second}/")
    assert [await rematch(host, second), await rematch(guest, first)] == [third, third]
    assert await in_sql(Race.objects.count) == 3


async def test_a_group_announces_the_rematch_that_a_member_asks_for(running):
    host, _, outsider = running
    member = Person(host.token)
    link, other = [await in_sql(member.found) for _ in range(2)]
    await in_sql(lambda: PlayerGroup.objects.get(id=link.split("/")[2][:8]).races.add(host.race))
    await resign(*running)

    second = await rematch(outsider, host.race)
    assert second not in (await in_sql(member.get, f"{link}tilanne/")).text
    assert [await rematch(host, host.race) for _ in range(2)] == [second, second]
    assert (await in_sql(member.get, f"{link}tilanne/")).text.count(f"/kisa/{second}/") == 1
    assert second not in (await in_sql(member.get, f"{other}tilanne/")).text
