import asyncio
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from game.admin.results import MOST_AT_ONCE
from game.live.feeds.feed import Feed
from game.models import DailyResult, Player
from game.runtime.threads import in_sql
from game.services.dailies import board, moderation
from game.services.players import transfers
from tests.support.banks import shelve
from tests.support.crowds import crowded_daily
from tests.support.local import Browser, LocalClient
from tests.support.moderators import client_of, logged, make_staff

LIST = "/admin/game/dailyresult/"


async def win(sitter):
    await in_sql(shelve, shelf="reserve")
    await (await sitter.open_daily()).win()
    return sitter


async def hide(sitter):
    player = await in_sql(Player.objects.get, key=sitter.key)
    await in_sql(moderation.set_player_hidden, player, True)


async def hidden_flags():
    return await in_sql(list, DailyResult.objects.values_list("hidden", flat=True))


async def test_every_action_and_its_undoing_reaches_the_live_list(store, monkeypatch):
    # Only a word over the channel layer can then cause a push.
    monkeypatch.setattr(Feed, "patience", 3600)
    monkeypatch.setattr(Feed, "pace", 0)
    watcher = await win(LocalClient())
    result = await in_sql(DailyResult.objects.select_related("player").get)
    moderator = Browser(await in_sql(client_of))
    assert (await watcher.ask("watch", suits=1))["won"] == 1
    for view, target, deed in [
        ("dailyresult", result.pk, "hide"),
        ("player", result.player.public_id, "hide"),
        ("daily", result.daily_id, "void"),
    ]:
        for pressed, listed in [(deed, 0), ("restore", 1)]:
            page = reverse(f"admin:game_{view}_change", args=[target])
            await moderator.post(page, {"deed": pressed})
            async with asyncio.timeout(30):
                while len((await watcher.pushed.get())["top"]) != listed:
                    pass
    watcher.watcher.leave()
    # The player's deeds are noted on their result too, and the daily's on its deal.
    assert len(await in_sql(logged)) == 10


async def test_a_hidden_players_later_wins_are_hidden_too(store, time):
    cheat = await win(LocalClient())
    await hide(cheat)
    time.shift(timedelta(days=1))
    await win(cheat)
    assert await hidden_flags() == [True, True]


@pytest.mark.parametrize("arrangement", ["embedded"])
@pytest.mark.parametrize("hidden_side", [0, 1])
async def test_hiding_survives_a_transfer_either_way(store, time, hidden_side):
    sides = [await win(LocalClient())]
    time.shift(timedelta(days=1))
    sides.append(await win(LocalClient()))
    await hide(sides[hidden_side])
    code = await in_sql(transfers.offer, sides[0].token, "a")
    await in_sql(transfers.accept, code, "b", "c", sides[1].token)
    assert (await in_sql(Player.objects.get)).hidden
    assert await hidden_flags() == [True, True]


def test_chosen_results_are_hidden_and_restored_with_a_line_each(db):
    daily, client = crowded_daily(MOST_AT_ONCE + 1), client_of()
    best = list(board.ranked(daily).values_list("pk", flat=True)[:2])
    form = {"action": "hide", "_selected_action": best}
    client_of(make_staff("view_dailyresult")).post(LIST, form)
    assert "enintään" in client.post(LIST, form | {"select_across": 1}, follow=True).text
    assert logged() == []
    client.post(LIST, form)
    assert {result.pk for result in daily.results.filter(hidden=True)} == set(best)
    client.post(LIST, form | {"action": "restore", "select_across": 0})
    assert not daily.results.filter(hidden=True).exists()
    assert logged() == ["Tulos piilotettiin."] * 2 + ["Tulos palautettiin listalle."] * 2


def test_a_dailys_list_is_in_ranking_order_and_takes_few_queries(db):
    daily, client = crowded_daily(60), client_of()
    Player.objects.first().delete()
    with CaptureQueriesContext(connection) as queries:
        page = client.get(LIST, {"daily": daily.pk})
    assert len(queries) < 12
    assert list(page.context["cl"].result_list) == list(board.ranked(daily)[:50])
    for unknown in ("x", "0", "9" * 30):
        assert client.get(LIST, {"daily": unknown}).url == f"{LIST}?e=1"
