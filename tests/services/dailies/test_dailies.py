import asyncio
import json
from datetime import date, datetime

import pytest
from django.utils import timezone

from game.models import Daily, DailyResult, Deal
from game.runtime.solvers import wake
from game.runtime.threads import in_sql
from game.services.dailies import board, schedule
from game.services.deals import bank
from game.services.players import history
from tests.support.banks import shelve
from tests.support.local import LocalClient

pytestmark = pytest.mark.usefixtures("time")
TODAY = date(2027, 1, 15)


def at(text):
    return datetime.fromisoformat(text)


@pytest.fixture
async def player(store):
    await in_sql(shelve, 4, shelf="reserve")
    return await LocalClient().open_daily()


async def results():
    return await in_sql(lambda: list(DailyResult.objects.select_related("daily").order_by("id")))


async def test_opening_the_daily_keeps_the_casual_game_and_says_its_date(player):
    casual = (await player.ask("new", suits=2))["game"]
    await player.open_daily()
    daily = await player.play(["d"])
    assert (daily["kind"], daily["date"], casual["date"]) == ("daily", str(TODAY), None)
    assert (await player.reconnect(kind="casual"))["id"] == casual["id"]
    await player.ask("new", suits=1)
    assert (await player.open_daily()).game["id"] == daily["id"]


@pytest.mark.parametrize(
    ("before", "first", "last", "after"),
    [
        ("2027-03-27T21:59Z", "2027-03-27T22:00Z", "2027-03-28T20:59Z", "2027-03-28T21:00Z"),
        ("2027-10-30T20:59Z", "2027-10-30T21:00Z", "2027-10-31T21:59Z", "2027-10-31T22:00Z"),
    ],
)
async def test_a_clock_change_sunday_has_one_deal(player, time, before, first, last, after):
    deals = []
    for moment in (before, first, last, after):
        time.move_to(at(moment))
        deals.append((await LocalClient().open_daily()).game["deal"])
    assert deals[0] != deals[1] == deals[2] != deals[3]


async def test_dailies_are_drawn_two_weeks_ahead_and_cannot_be_reached_early(player, time):
    await in_sql(shelve, 14 + bank.LEAST_RESERVE, shelf="reserve")
    await in_sql(schedule.draw_ahead)
    await in_sql(schedule.draw_ahead)
    assert await in_sql(Daily.objects.count) == 15
    tomorrow = await in_sql(Daily.objects.get, date=date(2027, 1, 16))
    day = {"suits": 1, "date": "2027-01-16"}
    for do, fields in [("daily", day), ("watch", day), ("new", {"deal": tomorrow.deal_id})]:
        assert (await player.ask(do, **fields))["code"] == "not_found"
    assert (await player.reconnect(deal=tomorrow.deal_id))["deal"] != tomorrow.deal_id
    for url in (
        f"/jako/{tomorrow.deal_id}/",
        "/paivan-jako/2027-01-16/1/",
        "/paivan-jako/2027-01-16/",
    ):
        assert (await player.browser().get(url)).status_code == 404
    time.move_to(at("2027-01-16T00:00+02:00"))
    assert (await player.open_daily()).game["deal"] == tomorrow.deal_id


async def test_without_a_worker_or_a_reserve_the_first_visitors_get_one_verified_deal(store):
    players = await asyncio.gather(*(LocalClient().open_daily(4) for _ in range(3)))
    await wake().close()
    assert len({player.game["deal"] for player in players}) == 1
    assert (await players[0].play(await players[0].route()))["status"] == "won"


async def test_the_first_win_is_ranked_with_time_through_pauses_and_restarts(player, time):
    time.shift(500)
    await player.play(["d"])
    await player.ask("pause")
    time.shift(100)
    await player.ask("resume")
    await player.ask("tick", hidden=True)
    assert (await player.ask("restart"))["game"]["clock"] == {"ms": 100_000, "running": True}
    time.shift(50)
    first = await player.win(wasted=3)
    await player.ask("restart")
    assert (await player.win())["score"] == first["score"] + 6
    [result] = await results()
    assert (result.score, result.ms, result.flawless) == (first["score"], 150_000, False)
    figures = (await in_sql(history.figures, player.key))[0]
    assert (figures.played, figures.won) == (2, 2)


async def test_the_list_is_by_helps_then_score_then_time(player, time):
    players = [player, *[await LocalClient().open_daily() for _ in range(2)]]
    for each, wasted, seconds in zip(players, (1, 0, 0), (10, 30, 20), strict=True):
        await each.play((await each.route())[:1])
        time.shift(seconds)
        if seconds == 20:
            await each.ask("hint")
        await each.win(wasted)
    found = await results()
    lists = await in_sql(board.board, found[0].daily)
    assert [entry.ms // 1000 for entry in lists.top] == [30, 10, 20]
    assert [entry.ms // 1000 for entry in lists.top_flawless] == [30, 10]
    standings = [await in_sql(board.standing, result) for result in found]
    assert [(s.place, s.among) for s in standings] == [(2, 3), (1, 3), (3, 3)]


@pytest.mark.parametrize(
    ("begun", "won", "ranked"),
    [
        ("15T23:50", "16T00:10", True),
        ("15T23:59", "16T01:59", True),
        ("15T23:50", "16T02:00", False),
        ("16T00:00", "16T00:10", False),
    ],
)
async def test_a_game_counts_for_the_day_it_was_begun(player, time, begun, won, ranked):
    time.move_to(at(f"2027-01-{begun}+02:00"))
    await player.play((await player.route())[:1])
    time.move_to(at(f"2027-01-{won}+02:00"))
    assert (await player.win())["date"] == str(TODAY)
    assert "Ensimmäinen voittosi" not in await player.browser().text("/paivan-jako/2027-01-15/1/")
    assert [result.daily.date for result in await results()] == [TODAY] * ranked


async def test_everything_that_gives_a_route_is_closed_while_it_can_be_ranked(player, time):
    won, browser = await player.win(), player.browser()
    other = LocalClient()
    time.move_to(at("2027-01-16T01:59+02:00"))
    assert (await other.ask("new", deal=won["deal"]))["game"]["kind"] == "daily"
    assert (await LocalClient().reconnect(deal=won["deal"]))["kind"] == "daily"
    assert (await browser.get(f"/jako/{won['deal']}/")).url == "/paivan-jako/2027-01-15/1/"
    for asker in (player, other):
        assert [(await asker.ask(do))["code"] for do in ("coach", "retrace")] == [
            "coach_closed"
        ] * 2
    replays = [f"/uusinta/{won['id']}/", f"/uusinta/{won['id']}/0/"]
    assert [(await browser.get(url)).status_code for url in replays] == [403, 403]
    assert json.loads(await browser.download())["games"][0]["moves"] is None
    assert replays[0] not in (await browser.get("/paivan-jako/2027-01-15/")).text

    time.shift(60)
    assert (await other.ask("coach"))["verdict"] == "winnable"
    await wake().close()
    assert [(await browser.get(url)).status_code for url in replays] == [200, 200]
    assert replays[0] in (await browser.get("/paivan-jako/2027-01-15/")).text


async def test_a_streak_waits_for_today_and_passes_over_a_voided_day(player, time):
    async def streaks():
        return await in_sql(history.daily_streaks, player.key)

    await player.win()
    time.shift(86_400)
    await player.open_daily()
    assert await streaks() == (1, 1)
    time.shift(86_400)
    await (await player.open_daily()).win()
    assert await streaks() == (1, 1)
    await in_sql(Daily.objects.filter(date=date(2027, 1, 16)).update, voided=True)
    assert await streaks() == (2, 2)
    time.shift(2 * 86_400)
    assert await streaks() == (0, 2)


def test_the_loser_of_a_race_to_draw_gives_its_deal_back(db, monkeypatch):
    shelve(2, shelf="reserve")
    first = schedule.draw(timezone.localdate(), 1)
    # The second server looked before the first had drawn.
    looks = [None]
    stored = schedule._stored
    monkeypatch.setattr(schedule, "_stored", lambda *day: looks.pop() if looks else stored(*day))
    assert schedule.draw(timezone.localdate(), 1) == first
    assert Deal.objects.filter(shelf="reserve", opens_at=None).count() == 1
