"""Each of the dashboard's warnings, raised and cleared by what players and moderators really do."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from game.models import Daily, DailyResult
from game.runtime.threads import in_sql
from game.services.dailies import schedule
from game.services.stats import counting, outliers
from tests.support.banks import shelve
from tests.support.groups import Person
from tests.support.local import Browser, LocalClient
from tests.support.moderators import client_of

FINE, TROUBLE = "Tämän päivän jaot ovat kunnossa", "Tämä päivä vaatii huomiota"
UNWON, MISGRADED, FAST = "kukaan ei ole voittanut", "ei vastaa tuloksia", "nopeita tuloksia"
A_WHILE = timedelta(minutes=15)


class Moderator(Browser):
    async def warning(self, heading):
        """The links of the warning with these words in its heading, after the worker's round."""
        await in_sql(counting.refresh)
        page = (await self.get("/admin/")).text
        for warning in re.findall(
            r'<article class="warning">(.*?)</h3>(.*?)</article>', page, re.S
        ):
            if heading in warning[0]:
                return [unescape(url) for url in re.findall('href="(.*?)"', warning[1])]
        return None

    async def listed(self, url):
        return (await self.get(url)).context["cl"].result_count


@pytest.fixture
def arrangement():
    return "embedded"


@pytest.fixture
async def moderator(store, time, settings):
    """On a site that has today's three dailies."""
    settings.RATE_LIMITS, settings.BANK_SIZE = False, 0
    for suits in (1, 2, 4):
        await in_sql(shelve, suits=suits, grade="medium", shelf="reserve")
    await in_sql(schedule.draw_ahead)
    return Moderator(await in_sql(client_of))


async def todays():
    return await in_sql(Daily.objects.get, date=timezone.localdate(), suits=1)


def page_of(model, key):
    return reverse(f"admin:game_{model}_change", args=[key])


async def crowd(leave, win=0, deal=None):
    """They play today's daily unless a deal is named. Nobody says goodbye."""
    sitters = [LocalClient() for _ in range(leave + win)]
    for at, sitter in enumerate(sitters):
        await (sitter.ask("new", deal=deal.code) if deal else sitter.open_daily())
        await sitter.play(["d"] if at < leave else await sitter.route())
    return sitters


async def test_sixty_leave_todays_daily_unwon(moderator, time):
    daily, (*_, restarted) = await todays(), await crowd(60)
    await restarted.play(["d", "d"])
    await restarted.ask("restart")
    assert await moderator.warning(UNWON) is None
    assert FINE in await moderator.text("/admin/")

    time.shift(A_WHILE)
    deal_page = page_of("deal", daily.deal_id)
    assert await moderator.warning(UNWON) == [deal_page]
    front = await moderator.text("/admin/")
    assert TROUBLE in front
    assert "Yrityksiä 60, joista kesken 0 ja hylättyjä 60." in front
    bars = (await moderator.get(deal_page)).context["stock_bars"]
    assert [bar.count for bar in bars] == [0, 59, 0, 1, 0, 0]
    assert await moderator.listed("/admin/game/game/?status=abandoned") == 60

    time.shift(timedelta(days=6))
    assert await moderator.warning(UNWON) == [deal_page]
    await moderator.post(page_of("daily", daily.pk), {"deed": "void"})
    assert await moderator.warning(UNWON) is None


async def test_unwon_deals_in_the_pool_do_not_excuse_each_other(moderator, time, monkeypatch):
    monkeypatch.setattr(outliers, "LEAST_PEERS", 20)
    retired, won = await in_sql(shelve, 2)
    await crowd(20, deal=retired)
    returning, *_ = await crowd(20, deal=won)
    time.shift(A_WHILE)
    assert len(await moderator.warning(UNWON)) == 2
    await moderator.post(reverse("admin:game_deal_act", args=[retired.code]), {"action": "retire"})
    assert await moderator.warning(UNWON) == [page_of("deal", won.code)]
    await returning.ask("undo")
    await returning.play(await returning.route())
    assert await moderator.warning(UNWON) is None


async def test_a_daily_that_is_harder_than_the_hard_deals(moderator, time, monkeypatch):
    # A hundred players for each grade would take too long.
    monkeypatch.setattr(outliers, "LEAST_PEERS", 20)
    for grade, wins in (("medium", 5), ("hard", 4)):
        [deal] = await in_sql(shelve, grade=grade)
        await crowd(20 - wins, wins, deal)
    await crowd(39, 1)
    assert await moderator.warning(MISGRADED) is None
    time.shift(A_WHILE)
    code = (await todays()).deal_id
    assert await moderator.warning(MISGRADED) == [page_of("deal", code)]
    await moderator.post(page_of("dailyresult", (await fastest()).pk), {"deed": "hide"})
    assert TROUBLE in await moderator.text("/admin/")
    await moderator.post(reverse("admin:game_deal_act", args=[code]), {"action": "hard"})
    assert await moderator.warning(MISGRADED) is None


async def fastest():
    return await in_sql(DailyResult.objects.earliest, "ms")


async def test_a_win_at_a_scripts_pace(moderator, time):
    for seconds_a_move in (0.5, 0.3):
        assert await moderator.warning(FAST) is None
        sitter = await LocalClient().open_daily()
        for move in await sitter.route():
            time.shift(seconds_a_move)
            await sitter.play([move])
    result = page_of("dailyresult", (await fastest()).pk)
    assert await moderator.warning(FAST) == [result, page_of("game", sitter.game["id"])]
    await moderator.post(result, {"deed": "hide"})
    assert await moderator.warning(FAST) is None


async def test_a_shelf_that_players_empty_opens_a_list_of_what_is_left(moderator, settings):
    settings.BANK_SIZE = 8
    await in_sql(shelve, 2)
    shelf = "/admin/game/deal/?suits=1&difficulty=easy&shelf=pool"

    async def low():
        return [url for url in await moderator.warning("vähissä") if url.startswith(shelf)]

    assert await low() == []
    await LocalClient().ask("new", suits=1, difficulty="easy")
    [cause] = await low()
    assert await moderator.listed(cause) == 1
    front = (await moderator.get("/admin/")).text
    figures = re.findall(r'<a href="(/admin/game/deal/\?[^"]*)">(\d+)</a>', front)
    assert len(figures) == 18
    for url, count in figures:
        assert await moderator.listed(unescape(url)) == int(count), url


async def test_midnight_comes_with_no_deal_in_reserve(moderator, time):
    assert len(await moderator.warning("puuttuu jako")) == 14
    assert FINE in await moderator.text("/admin/")
    time.shift(timedelta(hours=12))
    assert len(await moderator.warning("puuttuu jako")) == 15
    assert TROUBLE in await moderator.text("/admin/")
    for suits in (1, 2, 4):
        await in_sql(shelve, suits=suits, shelf="reserve")
        await LocalClient().open_daily(suits)
    assert len(await moderator.warning("puuttuu jako")) == 14
    assert FINE in await moderator.text("/admin/")


async def test_the_worker_stops_while_people_play(moderator, time):
    assert await moderator.warning("ei vastaa") is None
    time.shift(121)
    await crowd(1)
    front = await moderator.text("/admin/")
    assert TROUBLE in front
    assert "Taustaohjelma ei vastaa" in front
    assert "Pelaajia nyt 1 " in front
    assert await moderator.warning("ei vastaa") is None


async def test_a_member_reports_a_group(moderator):
    founder = Person()
    link = await in_sql(founder.found, name="Ilkeät")
    await in_sql(Person().found, name="Kiltit")
    assert await moderator.warning("ilmoitettu") is None
    await in_sql(founder.do, link, "report", reason="Nimi")
    [cause] = await moderator.warning("ilmoitettu: 1")
    [group] = (await moderator.get(cause)).context["cl"].result_list
    await moderator.post(page_of("playergroup", group.id), {"deed": "close"})
    assert await moderator.warning("ilmoitettu") is None
    page = await moderator.text(page_of("playergroup", group.id))
    assert "maija Porukka suljettiin." in page
    assert "maija Ilmoitukset merkittiin käsitellyiksi." in page
