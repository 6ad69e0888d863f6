import json

import pytest

from game.models import DailyResult, Forwarding, Player
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.players import identity, own_data, transfers
from tests.support.banks import shelve
from tests.support.local import LocalClient


async def merge(own, into):
    code = await in_sql(transfers.offer, into.token, "")
    assert (await own.browser().post("/siirto/", {"koodi": code})).status_code == 302


@pytest.fixture
async def pair(time, store):
    await in_sql(shelve, shelf="reserve")
    return [await LocalClient().open_daily() for _ in range(2)]


async def test_both_games_of_a_daily_can_be_opened_and_the_longer_comes_first(pair, time):
    phone, tablet = pair
    longer = await tablet.play((await tablet.route())[:40])
    time.shift(60)
    glance = await phone.play(["d"])
    await merge(tablet, phone)
    assert (await phone.reconnect(daily=1))["id"] == longer["id"]
    rows = (await phone.browser().get("/omat-tilastot/")).text
    for game in (longer, glance):
        address = f"/paivan-jako/2027-01-15/1/?peli={game['id']}"
        assert address in rows
        assert f"game={game['id']}" in (await phone.browser().get(address)).text
        assert (await phone.reconnect(daily=1, game=game["id"]))["ply"] == game["ply"]


@pytest.mark.parametrize(
    ("order", "rehearsed", "expected"),
    [(1, True, (90_000, False)), (-1, True, (90_000, False)), (1, False, (0, True))],
)
async def test_what_was_played_before_a_win_counts_against_it(
    pair, time, order, rehearsed, expected
):
    winner, other = pair
    for now_wins in (not rehearsed, rehearsed):
        if now_wins:
            await winner.win()
        else:
            await other.play(["d"])
            await other.ask("undo")
        time.shift(90)
    await merge(*pair[::order])
    result = await in_sql(DailyResult.objects.get)
    assert (result.ms, result.flawless) == expected


async def test_a_third_browser_follows_two_merges_and_then_the_deletion(pair):
    first, second = pair
    last = await LocalClient().begin()
    await first.play(["d"])
    await in_sql(own_data.options_of, first.key, {"sound": True})
    await merge(first, second)
    await merge(second, last)
    stored = await in_sql(lambda: str(list(Forwarding.objects.values())))
    assert not any(each.token in stored for each in (first, second, last))
    download = json.loads(await first.browser().download())
    assert first.game["id"] in {game["id"] for game in download["games"]}
    assert (download["options"], len(download["merged_at"])) == ({"sound": True}, 2)
    answer = await first.browser().get("/tanaan/")
    assert answer.cookies[identity.COOKIE_NAME].value == last.token

    await first.browser().post("/omat-tiedot/poista/")
    assert await in_sql(Player.objects.count) == await in_sql(Forwarding.objects.count) == 0
    for each in (first, second, last):
        with pytest.raises(Refusal) as refused:
            await each.reconnect()
        assert refused.value.reason == "erased"
