import asyncio
from datetime import date

import pytest

from game.engine.kinds import Kind
from game.models import Daily, DailyResult, Deal
from game.runtime.threads import in_sql
from game.services.games import opening
from game.services.players import own_data, transfers
from tests.support.banks import shelve
from tests.support.local import LocalClient

pytestmark = pytest.mark.usefixtures("time")
TODAY = date(2027, 1, 15)
PAGE = f"/paivan-jako/{TODAY}/1/"


@pytest.fixture
async def player(store):
    await in_sql(shelve, 2, shelf="reserve")
    return await LocalClient().open_daily()


async def ranked_helps():
    return (await in_sql(DailyResult.objects.get)).helps


async def test_each_card_and_each_positions_hint_count_once(player):
    assert (await player.play(["d", "undo"]))["helps"] == 10
    assert (await player.play(["redo", "d", "restart"]))["helps"] == 20
    await player.ask("hint")
    await player.ask("hint")
    assert (await player.play(["hint"]))["helps"] == 21
    assert (await player.win())["helps"] == await ranked_helps() == 21
    shown = await player.browser().text(PAGE)
    assert "Voitit ja käytit 21 apua." in shown
    assert "21 apua, " in (await player.browser().get(PAGE)).text


async def test_taking_back_a_move_that_showed_nothing_keeps_the_star(player):
    def covered():
        return player.game["stock"] + sum(column["hidden"] for column in player.game["columns"])

    for move in await player.route():
        before = covered()
        await player.play([move])
        if covered() == before:
            break
    assert (await player.play(["undo"]))["undos"] == 1
    await player.win()
    result = await in_sql(DailyResult.objects.get)
    assert (result.helps, result.flawless) == (0, True)


async def test_sockets_that_come_at_once_get_one_game(player):
    token = (await LocalClient().begin()).token
    for _ in range(2):
        tabs = [LocalClient(token) for _ in range(4)]
        games = await asyncio.gather(*(tab.reconnect(daily=1, again=True) for tab in tabs))
        assert len({game["id"] for game in games}) == 1
        await tabs[0].win()


async def test_a_game_that_was_left_counts_before_its_checkpoint(player):
    """An earlier release could give two tabs a game each."""
    tab, deal = LocalClient(player.token), await in_sql(Deal.objects.get, code=player.game["deal"])
    second = await in_sql(opening.begin, tab.seat, deal, kind=Kind.DAILY, day=TODAY)
    await tab.reconnect(game=second.record.id)
    await tab.play(["hint", "d"])
    await player.win()
    assert await ranked_helps() == 11


@pytest.mark.parametrize(("words", "helps"), [(["hint"], 1), (["d", "d", "undo"], 20)])
async def test_the_table_counts_a_merged_browsers_helps(player, words, helps):
    await player.play((await player.route())[:3])
    other = await LocalClient().open_daily()
    await other.play(words)
    code = await in_sql(transfers.offer, player.token, "")
    await other.browser().post("/siirto/", {"koodi": code})
    assert (await player.reconnect(game=player.game["id"]))["helps"] == helps
    await player.win()
    assert await ranked_helps() == helps


async def test_the_expert_stands_among_the_results_and_takes_no_place(player):
    score = (await player.win(wasted=1))["score"]
    page = await player.browser().text(PAGE)
    assert f"Asiantuntija tietokone 0 {score + 2} 1 " in page
    await in_sql(Deal.objects.update, expert_won=False)
    assert f"(sinä) 0 {score} 0:00 Asiantuntija tietokone Ei voittanut" in (
        await player.browser().text(PAGE)
    )


async def test_a_day_that_began_under_the_old_rule_ends_under_it(player):
    await in_sql(Daily.objects.update, counts_helps=False)
    await player.win(wasted=1)
    hinted = await LocalClient().open_daily()
    await hinted.ask("hint")
    await hinted.win()
    top = (await player.ask("watch", suits=1))["top"]
    assert [(row["helps"], row["flawless"]) for row in top] == [(None, False), (None, True)]
    player.watcher.leave()


@pytest.mark.parametrize(("hours", "left"), [(0, 0), (14, 1)])
async def test_an_ownerless_result_leaves_a_list_that_is_contested(player, time, hours, left):
    await player.win()
    time.shift(hours * 3600)
    await in_sql(own_data.erase, player.key)
    assert await in_sql(DailyResult.objects.count) == left


async def test_play_after_the_contest_leaves_the_groups_day_as_it_was(player, time):
    link = (await player.browser().post("/porukka/", {"nickname": "Aino"})).url
    late = LocalClient()
    await late.browser().post(link, {"nickname": "Ukki"})
    await player.play((await player.route())[:3])
    await player.browser().get(f"{PAGE}tulokset/")
    time.shift(2 * 86_400)
    day = f"{link}paiva/{TODAY}/"
    figures = (await player.browser().text(day)).split("Uusinta ")[1][:25]
    assert figures.startswith("0/8 sarjaa")
    await player.win()
    await (await late.open_daily(date=str(TODAY))).win()
    page = await player.browser().text(day)
    assert f"Aino (sinä) Voitti myöhemmin Uusinta {figures}" in page
    assert "Ukki Voitti myöhemmin Uusinta Ei listalla" in page
    assert "Ei pelannut" not in page
