import re
from datetime import timedelta
from random import Random

import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from game.models import Daily, DailyResult, Deal, DealFigures, Game, Heartbeat, Player
from game.services.dailies import schedule
from game.services.stats import counting, outliers
from tests.support.crowds import made_up_deal, made_up_figures, made_up_game

FINE, TROUBLE = "Tämän päivän jaot ovat kunnossa", "Tämä päivä vaatii huomiota"


@pytest.fixture(autouse=True)
def quiet_site(db, time, settings):
    settings.BANK_SIZE = 0
    settings.OWNER_NAME, settings.OWNER_CONTACT = "Esimerkki ry", "posti@example.org"
    for day, suits in schedule.undrawn():
        Daily.objects.create(date=day, suits=suits, deal=made_up_deal(suits, shelf="daily"))
    counting.refresh()


@pytest.fixture
def look(client):
    user = User.objects.create(username="valvoja", is_staff=True)
    client.force_login(user)

    def look(*rights):
        views = Permission.objects.filter(codename__startswith="view_")
        user.user_permissions.set(views.filter(codename__in=rights) if rights else views)
        page = client.get(reverse("admin:index"))
        page.words = " ".join(strip_tags(page.text.replace("<", " <")).split())
        warnings = "".join(re.findall(r'<article class="warning">.*?</article>', page.text, re.S))
        page.causes = [url.replace("&amp;", "&") for url in re.findall('href="(.*?)"', warnings)]
        return page

    return look


def todays(suits=1):
    return Daily.objects.get(date=timezone.localdate(), suits=suits)


def tried(grade, players, wins, suits=1, **fields):
    return made_up_figures(made_up_deal(suits, grade), players, wins, **fields)


def test_a_quiet_day_shows_its_figures_and_no_warning(look):
    deal, player = todays().deal, Player.objects.create(key="a-secret-key")
    made_up_game("a", deal=deal, player=player, score=1101).save()
    made_up_game("b", deal=deal, player=player, score=1104).save()
    earlier = timezone.now() - timedelta(minutes=6)
    other = Player.objects.create(key="b")
    made_up_game("c", deal=deal, player=other, status="playing", played_at=earlier).save()
    counting.refresh()
    page = look()
    assert f"{FINE} Ei varoituksia. Pelaajia nyt 1 " in page.words
    assert "Pelaajia 2 Voittoja 2 Voitto-osuus 67 % Yrityksiä 3, joista kesken 1 ja" in page.words
    assert "luottamusväli 21–94 %" in page.words
    assert "Pisteet 1102,5 Siirrot 100 Aika 10:00" in page.words
    assert "15.1.2027 3 2" in page.words
    assert player.key not in page.text
    assert not re.search(r"<style|\sstyle=|<script(?![^>]*\ssrc=)", page.text)


def test_staff_who_may_not_view_deals_see_no_figures(look):
    page = look("view_group")
    assert "ei ole oikeutta" in page.words
    assert "Pelaajia" not in page.words
    assert todays().deal_id not in page.text


def test_a_silent_worker(look, time):
    time.shift(120)
    assert FINE in look().words
    time.shift(1)
    assert f"{TROUBLE} 1 varoitus" in look().words
    Heartbeat.objects.all().delete()
    assert "Taustaohjelma ei vastaa" in look().words


def test_an_unfilled_day_troubles_today_only_if_it_is_today(look, client):
    Daily.objects.filter(date="2027-01-29", suits=2).delete()
    page = look()
    assert f"{FINE} Muista asioista 1 varoitus" in page.words
    assert "29.1.2027 : 2 maata" in page.words
    assert page.causes == [reverse("admin:game_daily_changelist")]
    todays().delete()
    assert TROUBLE in look().words


def test_a_voided_daily_is_not_all_right(look):
    Daily.objects.filter(pk=todays().pk).update(voided=True)
    assert f"{TROUBLE} Päivän jako on mitätöity." in look().words


def test_a_low_shelf_links_to_its_deals(look, client, settings):
    settings.BANK_SIZE = 8
    for suits in (1, 2, 4):
        for grade in ("easy", "medium", "hard"):
            for shelf in ("pool", "reserve") * 2:
                last = made_up_deal(suits, grade, shelf)
    assert look().causes == []
    last.delete()
    [cause] = look().causes
    [listed] = client.get(cause).context["cl"].result_list
    assert (listed.suits, listed.difficulty, listed.shelf) == (4, "hard", "reserve")


def test_an_unwon_deal_is_warned_of_until_it_is_retired(look):
    tried("easy", 100, 50)
    deal = tried("easy", 20, 0)
    assert look().causes == [reverse("admin:game_deal_change", args=[deal.code])]
    Deal.objects.filter(code=deal.code).update(shelf="retired")
    assert look().causes == []


@pytest.mark.parametrize(("peers", "suits"), [(99, 1), (100, 4)])
def test_an_unwon_deal_with_too_few_peers_of_its_suits_is_warned_of_too(look, peers, suits):
    tried("easy", peers, 5)
    tried("easy", 20, 0, suits=suits)
    assert "0/20 eli 0 %, eikä vertailukohtaa vielä ole" in look().words


def test_an_unwon_daily_troubles_today(look):
    tried("easy", 100, 50)
    made_up_figures(todays().deal, 20, 0)
    assert f"{TROUBLE} 1 varoitus" in look().words


@pytest.mark.parametrize(
    ("peers", "deal"),
    [
        pytest.param((100, 50), {"players": 19}, id="too few players"),
        pytest.param((100, 50), {"players": 30, "still_open": 11}, id="still playing"),
        pytest.param((100, 5), {"players": 40}, id="such deals are seldom won"),
    ],
)
def test_no_wins_is_not_always_news(peers, deal):
    tried("easy", *peers)
    tried("easy", wins=0, **deal)
    assert outliers.find() == ([], [])


@pytest.mark.parametrize(("wins", "warned"), [(10, True), (26, False), (74, False), (90, True)])
def test_a_grade_is_contradicted_only_beyond_doubt(look, wins, warned):
    for grade, won in (("easy", 7000), ("medium", 5000), ("hard", 3000)):
        tried(grade, 10_000, won)
    deal = tried("medium", 100, wins)
    assert look().causes == [reverse("admin:game_deal_change", args=[deal.code])] * warned


def test_chance_alone_seldom_warns_however_many_deals_there_are():
    rng = Random(0)
    for grade, rate in (("easy", 0.14), ("medium", 0.12), ("hard", 0.1)):
        for _ in range(100):
            tried(grade, 25, sum(rng.random() < rate for _ in range(25)))
    assert DealFigures.objects.filter(wins=0).count() > 5
    assert outliers.find() == ([], [])


def test_a_fast_result_is_warned_of_until_it_is_hidden(look):
    daily = todays()
    for game_id, ms in (("human", 40_000), ("script", 39_999)):
        game = made_up_game(game_id, deal=daily.deal, ply=100)
        game.save()
        result = DailyResult.objects.create(daily=daily, game=game, score=1, ms=ms, flawless=True)
    page = look()
    assert TROUBLE in page.words
    assert page.causes == [
        reverse("admin:game_dailyresult_change", args=[result.pk]),
        reverse("admin:game_game_change", args=[Game.objects.get(id="script").pk]),
    ]
    assert look("view_deal").causes == []
    DailyResult.objects.filter(pk=result.pk).update(hidden=True)
    assert FINE in look().words
