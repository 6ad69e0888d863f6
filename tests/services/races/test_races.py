import asyncio
import re

import pytest

from game.models import Deal, Race
from game.runtime import limits
from game.runtime.solvers import wake
from game.runtime.threads import in_sql
from game.services.players import history, transfers
from game.services.races.lobby import enter, step_out
from game.services.races.running import advance_all
from tests.support.local import Browser, LocalClient

pytestmark = pytest.mark.usefixtures("time")


async def look(racer):
    return await racer.ask("join", race=racer.race)


async def places(racers):
    found = {entry["id"]: entry["place"] for entry in (await look(racers[0]))["racers"]}
    return [found[racer.you] for racer in racers]


async def test_only_the_host_starts_and_another_takes_over(lobby):
    host, second, third = lobby
    assert (await second.ask("start", race=host.race))["code"] == "illegal"
    await in_sql(step_out, host.race, host.key)
    host.watcher.leave()
    async with asyncio.timeout(30):
        while [entry["host"] for entry in (await look(third))["racers"]] != [False, True, False]:
            pass
    assert (await second.ask("start", race=host.race))["status"] == "countdown"


async def test_nobody_can_reach_the_deal_before_the_countdown_ends(lobby, time):
    host = lobby[0]
    reply = await host.ask("start", race=host.race)
    deal = await in_sql(Deal.objects.get, shelf="race")
    assert (reply["starts_in_ms"], deal.code in str(reply)) == (5000, False)
    time.shift(4.9)
    assert (await host.ask("new", deal=deal.code))["code"] == "not_found"
    assert (await host.reconnect(race=host.race))["kind"] == "casual"
    time.shift(0.1)
    await look(host)
    for racer in lobby:
        while (pushed := await asyncio.wait_for(racer.pushed.get(), 30))["type"] != "state":
            pass
        assert (pushed["game"]["deal"], pushed["game"]["race"]) == (deal.code, host.race)
    assert (await lobby[1].reconnect())["kind"] == "race"


async def test_progress_has_no_cards_and_the_clock_runs_through_a_pause(running, time):
    first, second, _ = running
    await first.play(["hint", "d"])
    await first.ask("pause")
    time.shift(40)
    assert (await first.ask("sync"))["game"]["clock"] == {"ms": 40_000, "running": True}
    race = await look(second)
    progress = {"status": "paused", "runs": 0, "hidden": 44, "stock": 40, "score": 499, "ms": None}
    assert race["racers"][-1]["progress"] == progress | {"cutoff": None, "hints": 1}
    assert not re.search(r"\b[A2-9TJQK][SHCD]\b", str(race))
    assert first.game["id"] not in str(race)


async def test_winners_are_placed_in_order_and_all_opens_at_the_end(running):
    first, second, third = running
    deal, late = first.game["deal"], LocalClient()
    await second.win(wasted=5)
    await first.win()
    replay = f"/uusinta/{second.game['id']}/"
    for asker, do, fields in [
        (third, "coach", {}),
        (late, "new", {"deal": deal}),
        (first, "restart", {}),
    ]:
        assert (await asker.ask(do, **fields))["code"] == "coach_closed"
    assert [(await Browser().get(url)).status_code for url in (replay, f"/jako/{deal}/")] == [
        403
    ] * 2
    assert "Kisa on jo alkanut" in await Browser().text(f"/kisa/{first.race}/")

    assert (await third.ask("resign", race=third.race))["status"] == "ended"
    assert await places(running) == [2, 1, 3]
    assert replay in (await Browser().get(f"/kisa/{first.race}/")).text
    assert "päättynyt" in (await late.ask("join", race=first.race))["message"]
    assert (await late.ask("new", deal=deal))["game"]["kind"] == "casual"
    assert (await late.ask("coach"))["verdict"] == "winnable"
    await wake().close()
    figures = await in_sql(history.race_figures, second.key)
    assert figures == {"raced": 1, "finished": 1, "won": 1, "led": 0}
    assert (await in_sql(history.figures, second.key))[0].played == 0

    url = f"/kisa/{first.race}/revanssi/"
    rematches = [(await racer.browser().post(url)).url for racer in (first, third)]
    assert rematches[0] == rematches[1] != f"/kisa/{first.race}/"
    assert (await late.browser().post(url)).status_code == 409


async def test_after_an_hour_the_unfinished_are_ranked_by_progress(running, time):
    for racer, plies in zip(running, (10, 60, 10), strict=True):
        await racer.play((await racer.route())[:plies])
    time.shift(3600)
    await in_sql(advance_all)
    assert (await in_sql(Race.objects.get)).ended_at
    assert await places(running) == [2, 1, 2]
    assert (await running[1].ask("undo"))["type"] == "error"


async def test_the_casual_game_is_still_there(running):
    racer = running[0]
    await racer.begin()
    casual = await racer.play(["d"])
    await racer.reconnect(race=racer.race)
    await racer.play(["d"])
    await racer.ask("resign", race=racer.race)
    assert (await racer.reconnect())["id"] == casual["id"]
    assert (await racer.browser().post(f"/kisa/{racer.race}/revanssi/")).status_code == 302
    assert await places(running) == [3, 1, 1]


async def test_a_full_unknown_or_expired_race_says_so(lobby, time):
    code = lobby[0].race
    for _ in range(5):
        await in_sql(enter, LocalClient().key, "", code)
    assert (await LocalClient().ask("join", race=code))["code"] == "limit"
    assert "Kisa on täynnä" in await Browser().text(f"/kisa/{code}/")
    assert "ei löytynyt kisaa" in await Browser().text("/kisa/22222222/")
    for racer in lobby:
        racer.watcher.leave()
    time.shift(31 * 60)
    assert "vanhentunut" in await Browser().text(f"/kisa/{code}/")
    time.shift(2 * 86_400)
    await in_sql(advance_all)
    assert await in_sql(Race.objects.count) == 0


async def test_a_race_needs_two_and_a_deal_and_making_races_is_limited(store, monkeypatch):
    monkeypatch.setattr(limits.RACES, "amount", 1)
    host = LocalClient()
    code = (await host.ask("race", suits=4, difficulty="hard"))["code"]
    assert (await host.ask("race", suits=4, difficulty="hard"))["code"] == "rate_limited"
    assert "vähintään kaksi" in (await host.ask("start", race=code))["message"]
    await in_sql(enter, LocalClient().key, "", code)
    assert (await host.ask("start", race=code))["reason"] == "bank_empty"
    host.watcher.leave()


async def merge(old, new):
    code = await in_sql(transfers.offer, old.token, "")
    return await new.browser().post("/siirto/", {"koodi": code})


async def test_two_browsers_merged_in_a_lobby_take_one_place(lobby):
    await merge(*lobby[:2])
    assert [racer["id"] for racer in (await look(lobby[0]))["racers"]] == [
        lobby[0].you,
        lobby[2].you,
    ]


async def test_two_browsers_in_one_race_merge_only_after_it(running):
    assert "samassa kisassa" in (await merge(*running[:2])).text
    assert (await running[1].play(["d"]))["ply"] == 1
    for racer in running:
        await racer.ask("resign", race=racer.race)
    assert (await merge(*running[:2])).status_code == 302
    assert (await in_sql(history.race_figures, running[0].key))["raced"] == 1
