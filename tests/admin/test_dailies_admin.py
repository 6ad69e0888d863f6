from datetime import date, timedelta

import pytest
from django.urls import reverse

from game.engine.days import midnight
from game.models import Daily, Deal
from game.services.dailies import schedule
from game.services.deals import lookup
from tests.support.banks import shelve
from tests.support.moderators import client_of, logged, make_staff

TOMORROW = date(2027, 1, 16)


@pytest.fixture
def daily(db, time):
    shelve(2, shelf="reserve")
    return schedule.draw(TOMORROW, 1)


def press(client, daily, deed):
    page = reverse("admin:game_daily_change", args=[daily.pk])
    return client.post(page, {"deed": deed, "deal": daily.deal_id}, follow=True)


def test_the_schedule_shows_the_drawn_and_the_unfilled(daily):
    page = client_of().get(reverse("admin:game_daily_changelist")).text
    assert daily.deal_id in page
    assert page.count(">Puuttuu<") == 15 * 3 - 1


def test_a_swap_retires_the_old_deal_and_happens_once(daily, time):
    client, old = client_of(), daily.deal_id
    press(client, daily, "swap")
    assert "oli jo vaihdettu" in press(client, daily, "swap").text
    new = Daily.objects.get().deal_id
    assert new != old
    assert logged("daily") == [f"Jaon {old} tilalle vaihdettiin {new}."]
    assert lookup.find(new) is None
    time.move_to(midnight(TOMORROW))
    assert lookup.find(new).is_contested
    assert (lookup.find(old).shelf, lookup.find(old).is_contested) == ("retired", False)
    assert schedule.draw(TOMORROW + timedelta(days=1), 1) is None


def test_an_empty_reserve_leaves_the_daily_as_it_is(daily):
    Deal.objects.filter(shelf="reserve").delete()
    assert "ei ole nyt sopivaa jakoa" in press(client_of(), daily, "swap").text
    assert (Daily.objects.get().deal.shelf, logged()) == ("daily", [])


def test_a_swap_that_midnight_overtakes_is_undone(daily, time, monkeypatch):
    def take_slowly(*wish, take=schedule.take_deal):
        time.move_to(midnight(TOMORROW))
        return take(*wish)

    before = list(Deal.objects.order_by("code").values())
    monkeypatch.setattr(schedule, "take_deal", take_slowly)
    assert "ei voi vaihtaa" in press(client_of(), daily, "swap").text
    assert list(Deal.objects.order_by("code").values()) == before
    assert (Daily.objects.get().deal_id, logged()) == (daily.deal_id, [])


def test_only_an_opened_daily_is_voided_and_it_can_be_restored(daily, time):
    client = client_of()
    assert press(client, daily, "void").status_code == 400
    time.move_to(midnight(TOMORROW))
    press(client, daily, "void")
    assert "Palauta voimaan" in press(client, daily, "void").text
    assert Daily.objects.get().voided
    assert "Vaihda jako" not in press(client, daily, "restore").text
    assert not Daily.objects.get().voided
    assert logged("daily") == ["Päivän jako mitätöitiin.", "Päivän jako palautettiin voimaan."]


def test_the_right_to_look_is_not_a_right_to_act(daily):
    client = client_of(make_staff("view_daily"))
    page = client.get(reverse("admin:game_daily_change", args=[daily.pk])).text
    assert daily.deal_id in page
    assert "Vaihda jako" not in page
    assert press(client, daily, "swap").status_code == 403


@pytest.mark.parametrize("name", ["0", "x", "9" * 30])
def test_a_daily_that_does_not_exist_is_not_found(db, name):
    assert client_of().get(reverse("admin:game_daily_change", args=[name])).status_code == 404
