import codecs
import csv
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from game.admin.deal_pages import export
from game.admin.deal_pages.columns import COLUMNS
from game.engine.deal import shuffled
from game.models import Deal
from game.services.dailies import schedule
from game.services.deals import lookup
from game.services.stats import counting
from tests.support.banks import shelve
from tests.support.crowds import made_up_game
from tests.support.moderators import client_of, logged, make_staff

pytestmark = pytest.mark.django_db
LIST, EXPORT = reverse("admin:game_deal_changelist"), reverse("admin:game_deal_export")


@pytest.fixture
def client():
    return client_of(make_staff("view_deal"))


def play(deal, *statuses, **fields):
    for number, status in enumerate(statuses):
        made_up_game(f"{deal.code}{number:04}", deal=deal, status=status, **fields).save()
    counting.refresh()


def listed(client, **query):
    return list(client.get(LIST, query).context["cl"].result_list)


@async_to_sync
async def chunks_of(response):
    return [chunk async for chunk in response.streaming_content]


def test_one_suit_count_is_always_selected(client):
    [one], [four] = shelve(), shelve(suits=4)
    assert listed(client, suits=4) == [four]
    assert listed(client) == listed(client, suits="") == listed(client, suits="3") == [one]


def test_a_whole_code_opens_its_deal_and_a_beginning_narrows_the_list(client):
    deal, _ = shelve(2, suits=4)
    code = deal.code
    for typed in (f" {code[:4].lower()} {code[4:]} ", f"#{code}", f"https://x.fi/jako/{code}/"):
        response = client.get(LIST, {"q": typed})
        assert response.url == reverse("admin:game_deal_change", args=[code])
    assert listed(client, suits=4, q=f"{code[:3]} {code[3:7]}".lower()) == [deal]
    assert listed(client, suits=4, q="ö%") == []


def test_the_filters(client):
    [old], [recent], [_] = shelve(grade="hard"), shelve(), shelve(shelf="reserve", grade="medium")
    coming = schedule.draw(timezone.localdate() + timedelta(days=1), 1).deal
    unchecked = lookup.shuffle(1)
    play(old, "won", played_at=timezone.now() - timedelta(days=9))
    play(recent, "won")
    assert listed(client, difficulty="hard", shelf="pool") == [old]
    assert listed(client, verdict="unchecked") == [unchecked]
    assert listed(client, daily="coming") == [coming]
    assert listed(client, daily="opened") == []
    assert listed(client, period="7") == [recent]
    assert listed(client, period="never", daily="no") == [unchecked]


def test_unplayed_deals_are_last_in_either_direction(client):
    unplayed, unwon, half, won = shelve(4)
    play(unwon, "given_up")
    play(half, "won", "playing", score=1100)
    play(won, "won")
    names = [column.__name__ for column in COLUMNS]
    for at in range(names.index("players"), names.index("par_score")):
        assert listed(client, o=at)[-1] == listed(client, o=f"-{at}")[-1] == unplayed
    assert listed(client, o=names.index("win_rate")) == [unwon, half, won, unplayed]
    assert listed(client, o=f"-{names.index('median_score')}") == [won, half, unwon, unplayed]


def test_a_longer_list_has_pages_and_takes_no_more_queries(client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            listed(client)
        return len(made)

    play(shelve()[0], "won")
    few = queries()
    lookup.store_all(shuffled(1) for _ in range(60))
    assert queries() <= few + 1
    assert {*listed(client), *listed(client, p=2)} == set(Deal.objects.all())


def test_the_export_is_the_filtered_list_for_a_finnish_excel(client):
    [deal], [unplayed] = shelve(), shelve()
    shelve(grade="hard"), shelve(suits=2)
    Deal.objects.filter(code=deal.code).update(code="2345E678", name="=Joulu")
    play(Deal.objects.get(code="2345E678"), "won", "given_up", "playing", clock_ms=61_500)
    response = client.get(EXPORT, {"difficulty": "easy"})
    assert response.is_async
    data = b"".join(chunks_of(response))
    assert data.startswith(codecs.BOM_UTF8)
    first, second = csv.DictReader(data.decode("utf-8-sig").splitlines(), delimiter=";")
    assert (first["Koodi"], first["Yritykset"]) == ("#2345E678", "3")
    assert (first["Nimi"], second["Nimi"]) == ("'=Joulu", "")
    assert first["Voitto-osuus yrityksistä (%)"] == "33,3"
    assert first["Voittojen aika sekunteina (mediaani)"] == "61,5"
    assert (second["Koodi"], second["Yritykset"]) == (f"#{unplayed.code}", "0")
    assert second["Voitto-osuus yrityksistä (%)"] == ""
    assert logged() == ["Ladattu taulukkona: 2 jakoa"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1"])
def test_no_cell_is_a_formula(text):
    assert export.cell(text) == f"'{text}"
