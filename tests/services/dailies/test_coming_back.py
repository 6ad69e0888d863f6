import html
import re
from datetime import datetime

import pytest

from game.models import Daily, DailyResult, Player
from game.runtime.threads import in_sql
from game.services.dailies import board
from tests.support.banks import shelve
from tests.support.groups import Person
from tests.support.local import Browser, LocalClient

pytestmark = pytest.mark.usefixtures("time")
PAGE = "/paivan-jako/2027-01-15/1/"


@pytest.fixture
def arrangement():
    """These pages read only SQL."""
    return "embedded"


@pytest.fixture
async def player(store):
    await in_sql(shelve, 2, shelf="reserve")
    return await LocalClient().open_daily()


async def today(player):
    found = (await player.browser().get("/tanaan/")).json()
    return found["state"], found["streak"], found["ms_to_change"] / 3_600_000


async def shared(player, url):
    page = (await player.browser().get(url)).text
    return html.unescape(re.search(r'data-share="(Spider[^"]*)"', page)[1]).splitlines()


async def test_the_day_is_new_begun_won_and_new_again(player, time):
    assert await today(player) == ("new", 0, 12)
    await player.play((await player.route())[:1])
    assert await today(player) == ("begun", 0, 12)
    await player.win()
    assert await today(player) == ("won", 1, 12)
    time.shift(12 * 3600)
    assert await today(player) == ("new", 1, 2)


async def test_the_page_promises_only_the_ranking_that_it_will_give(player, time):
    async def terms():
        pages = [(await each.browser().get(f"{PAGE}tulokset/")).text for each in (player, late)]
        return [re.search(r'data-terms="(\w+)"', page)[1] for page in pages]

    late = await LocalClient().open_daily()
    await player.play(["d"])
    assert await terms() == ["open", "open"]
    time.move_to(datetime.fromisoformat("2027-01-16T00:03+02:00"))
    await late.play(["d"])
    assert await terms() == ["grace", "late"]
    time.shift(2 * 3600)
    assert await terms() == ["closed", "closed"]


async def test_a_voided_daily_gives_no_streak_and_no_place(player):
    won = await player.win()
    await in_sql(Daily.objects.update, voided=True)
    assert (await today(player))[1] == 0
    assert "on mitätöity" in await player.browser().text(f"/peli/{won['id']}/tulos/")
    assert "tulos ei pääse listalle" in await player.browser().text(f"{PAGE}tulokset/")


async def test_a_second_win_takes_neither_the_first_ones_star_nor_its_place(player, time):
    first = await player.win()
    assert "ilman apuja ★" in await player.browser().text(f"/peli/{first['id']}/tulos/")
    assert f"{PAGE}?uudelleen" in (await player.browser().get("/omat-tilastot/")).text
    assert "again=1" in (await player.browser().get(f"{PAGE}?uudelleen")).text
    wish = {"daily": 1, "again": True}
    time.shift(1)
    second = await player.reconnect(**wish)
    assert (second["ply"], (await player.reconnect(**wish))["id"]) == (0, second["id"])
    await player.play(["d"])
    await player.ask("undo")
    await player.win(wasted=1)
    assert "vain ensimmäinen voittosi" in await player.browser().text(
        f"/peli/{second['id']}/tulos/"
    )
    assert await shared(player, f"/peli/{second['id']}/tulos/") == await shared(player, PAGE)

    time.shift(86_400)
    late = await LocalClient().open_daily(date="2027-01-15")
    text = await late.browser().text(f"/peli/{(await late.win())['id']}/tulos/")
    assert "kilpailu on päättynyt" in text


async def test_ones_own_row_is_marked_once_on_the_list_or_under_it(player, monkeypatch):
    monkeypatch.setattr(board, "TOP", 1)
    best = await LocalClient().open_daily()
    score = (await best.win())["score"]
    await player.win(wasted=1)
    for url in (PAGE, "/paivan-jako/2027-01-15/"):
        for place, each in enumerate((best, player), start=1):
            name = (await in_sql(Player.objects.get, key=each.key)).name
            text = await each.browser().text(url)
            assert text.count(f"{place} {name} ★ (sinä)") == text.count("(sinä)") == 1
            assert f"Nimesi listoilla on {name}" in text
        page = (await Browser().get(url)).text
        assert "(sinä)" not in page
        assert re.search(rf'og:description" content="[^"]*{score} pistettä', page)
    assert await in_sql(DailyResult.objects.count) == 2


async def test_a_shared_result_pictures_the_rounds_with_or_without_a_win(player):
    route = await player.route()
    game = await player.play([*route[: route.index("d")], "d"])
    turned = 44 - sum(column["hidden"] for column in game["columns"])
    await player.ask("restart")
    heading, picture, figures, address = await shared(player, PAGE)
    assert heading == "Spiderpasianssi, päivän jako 15.1.2027, 1 maa"
    assert re.fullmatch("[🟩🟨]⬛⬜{4}", picture)
    assert figures == f"Sarjat {len(game['completed'])}/8, käännetyt kortit {turned}/44"
    assert address == f"http://testserver{PAGE}"
    won = await player.win()
    _, picture, figures, _ = await shared(player, PAGE)
    assert re.fullmatch("[🟩🟨⬛]{5}🟩 🏆", picture)
    assert figures == f"{turned + 10} apua, {won['score']} pistettä, 0\xa0s"


async def test_a_restart_and_another_move_lower_no_result_here_or_in_a_group(player):
    route = await player.route()
    game = await player.play(route[: route.index("d")])
    turned = 44 - sum(column["hidden"] for column in game["columns"])
    await player.ask("restart")
    await player.play(["d"])
    assert f"kortit {turned}/44" in (await shared(player, PAGE))[2]
    member = Person(player.token)
    assert f"{turned}/44 käännetty" in await in_sql(lambda: member.read(member.found()))
    assert turned > 0
