"""What the admin's pages say after something has been done, against what is so."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from game.engine.deal import shuffled
from game.models import DailyResult, Deal, Player, Race
from game.runtime.threads import in_sql
from game.services.dailies import board, schedule
from game.services.deals import lookup
from tests.services.races.conftest import lobby, running  # noqa: F401
from tests.support.banks import shelve
from tests.support.crowds import crowded_daily
from tests.support.local import Browser
from tests.support.moderators import PASSWORD, client_of, logged, make_moderator, make_staff


@pytest.fixture
def arrangement():
    return "embedded"


def url(name, *args):
    return reverse(f"admin:game_{name}", args=args)


def test_a_button_pressed_after_the_login_has_ended_leads_back_to_its_page(db):
    [deal], daily = shelve(), crowded_daily(1)
    make_moderator()
    deal_page, daily_page = url("deal_change", deal.code), url("daily_change", daily.pk)
    for button, form, page in [
        (url("deal_act", deal.code), {"action": "retire"}, deal_page),
        (daily_page, {"deed": "void"}, daily_page),
        (url("deal_changelist"), {"action": "retire", "_selected_action": deal.code}, None),
    ]:
        client = Client()
        login = client.post(button, form, follow=True)
        assert "mitään ei muutettu" in login.text
        credentials = {"username": "maija", "password": PASSWORD}
        back = client.post(login.redirect_chain[-1][0], credentials, follow=True)
        assert (back.status_code, back.request["PATH_INFO"]) == (200, page or button)
    assert logged() == []
    assert "mitään ei muutettu" not in Client().post("/admin/logout/", follow=True).text


def test_a_hidden_players_result_comes_back_only_with_the_player(db):
    daily, client = crowded_daily(2), client_of()
    cheats, other = DailyResult.objects.select_related("player")
    player_page = url("player_change", cheats.player.public_id)
    result_page = url("dailyresult_change", cheats.pk)
    client.post(player_page, {"deed": "hide"})
    client.post(url("dailyresult_change", other.pk), {"deed": "hide"})
    assert "Palauta tulos" not in client.get(result_page).text

    advice = "vain pelaajan omalta sivulta"
    assert advice in client.post(result_page, {"deed": "restore"}, follow=True).text
    both = {"action": "restore", "_selected_action": [cheats.pk, other.pk]}
    answer = client.post(url("dailyresult_changelist"), both, follow=True).text
    assert advice in answer
    assert "Palautettiin 1 tulos." in answer
    assert list(board.ranked(daily)) == [other]

    client.post(player_page, {"deed": "restore"})
    assert board.ranked(daily).count() == 2
    assert [entry.change_message for entry in client.get(result_page).context["log"]] == [
        "Tulos palautettiin pelaajan kaikkien tulosten mukana.",
        "Tulos piilotettiin pelaajan kaikkien tulosten mukana.",
    ]


def test_a_swap_and_a_voiding_are_in_the_deals_histories(db, time):
    shelve(2, shelf="reserve")
    daily, client = schedule.draw(timezone.localdate() + timedelta(days=1), 1), client_of()
    old = daily.deal_id
    client.post(url("daily_change", daily.pk), {"deed": "swap", "deal": old})
    time.shift(timedelta(days=1))
    client.post(url("daily_change", daily.pk), {"deed": "void"})
    daily.refresh_from_db()
    assert "Poistettu jaosta" in client.get(url("deal_history", old)).text
    history = client.get(url("deal_history", daily.deal_id)).text
    assert f"jaon {old} tilalle" in history
    assert "mitätöitiin" in history


async def test_a_races_deal_is_left_alone_until_the_race_ends(time, running):  # noqa: F811
    moderator, code = Browser(await in_sql(client_of)), running[0].game["deal"]

    async def shelf_after(action):
        await moderator.post(url("deal_act", code), {"action": action})
        return (await in_sql(Deal.objects.get, code=code)).shelf

    assert [await shelf_after("retire"), await shelf_after("pool")] == ["race", "race"]
    page = await moderator.text(url("deal_change", code))
    assert not any(
        button in page for button in ("Ota jakoon", "Poista jaosta", "Avaa pelattavaksi")
    )
    for racer in running:
        await racer.ask("resign", race=racer.race)
    assert "Ota jakoon" in await moderator.text(url("deal_change", code))
    assert await shelf_after("pool") == "pool"


async def test_the_race_page_names_each_racer_and_place_once(time, running):  # noqa: F811
    winner, quitter, _ = running
    await winner.win()
    await quitter.ask("resign", race=quitter.race)
    moderator, race = Browser(await in_sql(client_of)), await in_sql(Race.objects.get)
    name = (await in_sql(Player.objects.get, key=winner.key)).name
    page = await moderator.text(url("race_change", race.code))
    assert f"Peli 1. {name} maalissa" in page
    assert "luovutti" in page
    assert "(sinä)" not in page
    assert page.count("Katso peli") == 3
    for typed in (name.upper(), f"https://x.fi/kisa/{race.code.lower()}/", race.deal_id):
        found = await moderator.get(url("race_changelist"), {"q": typed})
        assert found.context["cl"].result_count == 1, typed


def test_counts_take_the_partitive(db):
    lookup.store_all(shuffled(1) for _ in range(51))
    client = client_of(User.objects.create_superuser("pomo"))
    assert "Valitse kaikki 51 jakoa" in client.get(url("deal_changelist")).text
    for model, count in {
        "game/player": "0 pelaajaa",
        "game/playergroup": "0 porukkaa",
        "game/race": "0 kisaa",
        "game/game": "0 peliä",
        "game/daily": "0 päivän jakoa",
        "game/dailyresult": "0 tulosta",
        "auth/user": "1 käyttäjä\n",
    }.items():
        assert count in client.get(f"/admin/{model}/").text


def test_a_refusal_is_in_finnish(db):
    page = client_of(make_staff()).get(url("deal_changelist"))
    assert page.status_code == 403
    assert "Ei käyttöoikeutta" in page.text


def test_no_account_differs_from_another_in_case_alone(transactional_db):
    make_moderator("päivi")
    other, boss = make_moderator(), client_of(User.objects.create_superuser("pomo"))
    with pytest.raises(CommandError, match="already exists"):
        call_command("create_moderator", "Maija")
    with pytest.raises(CommandError):
        call_command("createsuperuser", username="PÄIVI", email="a@x.fi", interactive=False)
    for page in ("/admin/auth/user/add/", f"/admin/auth/user/{other.pk}/change/"):
        assert "username" in boss.post(page, {"username": "PÄIVI"}).context["adminform"].form.errors
    assert User.objects.count() == 3


def test_the_admin_stays_finnish_whatever_the_browser_prefers(db):
    client = client_of()
    client.get("/tietoa/?kieli=sv")
    page = client.get(
        url("player_changelist"), headers={"Accept-Language": "en", "Accept": "text/html"}
    )
    assert page["Content-Language"] == "fi"
    assert "Kirjaudu ulos" in page.text
