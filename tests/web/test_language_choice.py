"""The choice and the offer in a page's header, and the letters on the cards."""

import re

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from game.web import languages
from game.web.wording.cards import card_letter

RANKS = "A23456789TJQK"


def choices(response):
    return set(re.findall(r'href="([^"]*kieli=\w+)"', response.text))


def test_the_choice_keeps_the_query(client):
    assert choices(client.get("/en/?a=1")) == {f"?a=1&amp;kieli={c}" for c in languages.codes()}


@pytest.mark.django_db
def test_a_page_that_cannot_be_opened_again_leads_to_the_front_page(client):
    for response in (client.get("/sv/ei-ole/"), client.post("/sv/kisa/")):
        assert choices(response) == {f"/sv/?kieli={code}" for code in languages.codes()}


def test_an_unreadable_query_still_gets_its_error_page(client):
    assert client.get("/?" + "a&" * 5000).status_code == 400


def test_the_offer_and_the_way_to_stay_are_each_in_their_own_language(client):
    page = client.get("/sv/", headers={"Accept-Language": "en-GB"}).text
    assert "Play in English" in page
    assert "Fortsätt på svenska" in page
    assert "language-offer" not in client.get("/sv/", headers={"Accept-Language": "sv"}).text


@pytest.mark.parametrize("language", languages.codes())
def test_every_rank_has_a_drawing_of_its_own(language):
    with translation.override(language):
        drawn = re.findall(r'id="rank-(.)"\s+d="(.+?)"', render_to_string("table/art.html"))
    assert sorted(rank for rank, _ in drawn) == sorted(RANKS)
    assert len({shape for _, shape in drawn}) == len(RANKS)


def test_swedish_cards_have_swedish_letters():
    with translation.override("sv"):
        assert [card_letter(rank) for rank in "A2TJQK"] == ["E", "2", "10", "Kn", "D", "K"]
