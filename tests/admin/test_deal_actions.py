from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from game.admin.deal_pages import actions, importing
from game.engine.deal import shuffled
from game.models import Deal, Recheck
from game.services.dailies import schedule
from game.services.deals import bank, lookup
from tests.support.banks import shelve
from tests.support.games import WIN
from tests.support.moderators import client_of, logged, make_staff

pytestmark = pytest.mark.django_db
CARDS = WIN["deal"]


@pytest.fixture
def client():
    return client_of(make_staff("view_deal", "add_deal", "change_deal", "delete_deal"))


def url(name, *args):
    return reverse(f"admin:game_deal_{name}", args=args)


def act(client, action, *chosen):
    data = {"action": action, "_selected_action": [deal.code for deal in chosen]}
    text = client.post(url("changelist"), data, follow=True).text
    for deal in chosen:
        deal.refresh_from_db()
    return text


def upload(client, text):
    return client.post(url("add"), {"file": SimpleUploadedFile("jaot.txt", text.encode())}).text


def test_only_a_verified_deal_gets_a_grade_or_a_place_in_the_pool(client):
    [verified], unsolved = shelve(shelf="none"), lookup.shuffle(1)
    assert "Ennalleen jäi 1 jako" in act(client, "hard", verified, unsolved)
    act(client, "pool", verified, unsolved)
    assert (verified.difficulty, verified.shelf) == ("hard", "pool")
    assert (unsolved.difficulty, unsolved.shelf) == ("random", "none")
    assert logged() == ["Merkitty vaikeaksi", "Otettu jakoon"]


def test_a_retired_deal_is_not_drawn_but_its_link_works(client):
    [deal] = shelve()
    client.post(url("act", deal.code), {"action": "retire"})
    assert bank.draw("someone", 1, "easy") is None
    assert client.get(reverse("deal", args=[deal.code])).status_code == 200
    assert "Poistettu jaosta" in client.get(url("history", deal.code)).text


def test_no_action_or_import_reveals_a_coming_daily_or_the_reserve(client):
    shelve(2, shelf="reserve")
    coming = schedule.draw(timezone.localdate() + timedelta(days=1), 1).deal
    reserved = Deal.objects.get(shelf="reserve")
    act(client, "retire", coming)
    act(client, "pool", coming, reserved)
    assert upload(client, f"{coming.cards}\n{reserved.cards}").count("Oli jo tallessa") == 2
    assert (coming.shelf, reserved.shelf, logged()) == ("daily", "reserve", [])
    assert not Deal.objects.public().exists()
    assert "vielä salainen" in client.get(url("change", coming.code)).text


def test_solving_is_left_to_the_worker(client):
    [deal] = shelve()
    act(client, "regrade", deal)
    act(client, "verify", deal)
    assert list(Recheck.objects.values_list("regrade", "done_at")) == [(True, None)]
    assert "odottaa tarkistusta" in client.get(url("change", deal.code)).text


def test_too_large_a_selection_changes_nothing(client, monkeypatch):
    monkeypatch.setattr(actions, "MOST_AT_ONCE", 1)
    assert "enintään 1" in act(client, "retire", *shelve(2))
    assert not Deal.objects.filter(shelf="retired").exists()


def test_no_deal_can_be_deleted_since_a_browser_may_hold_it(admin_client):
    [spare] = shelve()
    assert admin_client.post(url("delete", spare.code), {"post": "yes"}).status_code == 403
    admin_client.post(
        url("changelist"),
        {"action": "delete_selected", "_selected_action": spare.code, "post": "yes"},
    )
    assert Deal.objects.get() == spare


def test_an_import_stores_each_deal_once_and_unverified(client):
    text = upload(client, f"Joulu: {CARDS}\n# huomautus\n{CARDS.lower()}\n")
    deal = Deal.objects.get()
    assert (deal.verdict, deal.shelf, deal.recheck.done_at) == ("unchecked", "none", None)
    assert deal.code in text
    assert logged() == ["Tuotu tiedostosta nimellä Joulu"]


def test_an_import_says_what_it_skipped(client):
    text = upload(client, f"Nimi;Kortit\n#1;{CARDS}\nJoulu;{CARDS}\n")
    assert "Rivi 1: Rivillä ei ole kortteja" in text
    assert "Rivi 2: Jako ohitettiin" in text
    assert logged() == ["Tuotu tiedostosta nimellä Joulu"]


def test_a_deal_says_that_it_waits_for_a_search_only_when_it_does(client):
    deal = Deal.objects.create(cards=CARDS, suits=1)
    assert "eikä se odota tarkistusta" in client.get(url("change", deal.code)).text
    act(client, "verify", deal)
    assert "Jako odottaa tarkistusta" in client.get(url("change", deal.code)).text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (CARDS[:-2], "rivillä niitä on 103"),
        (f"{CARDS[:4]}{{}}{CARDS[6:]}", "3. kortin kohdalla lukee ”{}”"),
        (f"{CARDS[0]}H{CARDS[2:]}", f"Liikaa: {CARDS[0]}H. Liian vähän: {CARDS[0]}S."),
        (f"{CARDS} | d x", "2. siirron kohdalla lukee ”x”"),
        (f"{CARDS} | 0>0:1", "on sääntöjen vastainen"),
        (f"a: b: {CARDS}", "kaksoispistettä"),
        (f"a\x1b: {CARDS}", "joita ei voi näyttää"),
        (f"{CARDS[:104]}\n{CARDS[104:]}", "samalle riville"),
        ("A" * 50_000, "liian pitkä"),
        (CARDS.replace("S", "H"), "mutta rivillä on: H."),
        (f"{CARDS} 9>0:1", "puuttuu pystyviiva"),
        (f"Joulu {CARDS}", "puuttuu kaksoispiste"),
    ],
    ids=range(12),
)
def test_a_bad_line_is_explained_and_nothing_is_stored(client, line, cause):
    text = upload(client, f"{shuffled(2)}\n{line}")
    assert "Rivi 2: " in text
    assert cause in text
    assert not Deal.objects.exists()


def test_an_empty_or_too_large_file_is_refused(client, monkeypatch):
    monkeypatch.setattr(importing, "MOST_DEALS", 1)
    assert "ei ole yhtään jakoa" in upload(client, "")
    assert "Tallenna se CSV" in upload(client, "PK\3\4\x14\0")
    assert "liian suuri" in upload(client, "\n" * 2**21)
    assert "Tiedostossa on 2 jakoa" in upload(client, f"{CARDS}\n{CARDS}")


def test_looking_gives_no_right_to_change():
    [deal], client = shelve(), client_of(make_staff("view_deal"))
    for address in (url("act", deal.code), url("add"), url("delete", deal.code)):
        assert client.post(address, {"action": "retire", "post": "yes"}).status_code == 403
    assert client.post(url("change", deal.code), {"shelf": "retired"}).status_code == 405
    act(client, "retire", deal)
    assert (deal.shelf, logged()) == ("pool", [])
