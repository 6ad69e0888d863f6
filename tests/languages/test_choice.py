"""The address gives the language, a choice is remembered, and a preference is only an offer."""

import asyncio
import re

import pytest
from django.test import Client
from django.utils import translation

from game.models import Player
from game.runtime.threads import in_sql
from tests.support.banks import shelve
from tests.support.local import LocalClient

PAGE = {"Accept": "text/html,*/*"}


def language_of(response):
    return re.search(r'<html lang="(\w+)"', response.text)[1]


def offered_on(response):
    offer = re.search(r'class="language-offer" lang="(\w+)"', response.text)
    return offer and offer[1]


@pytest.mark.parametrize(
    ("path", "accepted", "language", "offered"),
    [
        ("/", "", "fi", None),
        ("/", "fi-FI,en;q=0.8", "fi", None),
        ("/", "sv-FI,fi;q=0.8", "fi", "sv"),
        ("/", "de,sv;q=0.5", "fi", "sv"),
        ("/", "de-DE,de;q=0.9", "fi", "en"),
        ("/", "sv;q=0,*", "fi", None),
        ("/sv/", "fi", "sv", "fi"),
        ("/en/", "en-GB", "en", None),
    ],
)
def test_a_browsers_preference_never_redirects(path, accepted, language, offered):
    page = Client().get(path, headers={**PAGE, "Accept-Language": accepted})
    assert (page.status_code, language_of(page)) == (200, language)
    assert offered_on(page) == offered


def test_a_choice_leads_to_the_same_page_and_is_remembered(db):
    browser = Client(headers=PAGE)
    assert browser.get("/omat-tilastot/?maita=4&kieli=sv").url == "/sv/omat-tilastot/?maita=4"
    assert browser.get("/kisa/").url == "/sv/kisa/"
    assert offered_on(browser.get("/en/kisa/")) == "sv"
    assert browser.get("/admin/login/").status_code == 200
    assert language_of(browser.get("/kisa/", headers={"Accept": "*/*"})) == "fi"
    assert browser.get("/sv/kisa/?kieli=fi").url == "/kisa/"
    page = browser.get("/kisa/", headers={"Accept-Language": "en"})
    assert (language_of(page), offered_on(page)) == ("fi", None)


def test_an_unknown_choice_changes_nothing():
    browser = Client(headers=PAGE)
    browser.cookies["spider_language_1"] = "//elsewhere"
    assert language_of(browser.get("/?kieli=xx")) == "fi"


def test_a_pasted_link_opens_in_the_readers_language(db):
    assert Client().get("/sv/kisa/ABCD/).").url == "/sv/kisa/ABCD/"
    pasted = {"koodi": "Come on: https://example.com/en/kisa/ABCD/!"}
    assert Client().get("/sv/jako/", pasted).url == "/sv/kisa/ABCD/"


def test_the_guides_pictures_are_described_in_each_language():
    for path, said in (("/en/", "The move is possible."), ("/", "Siirto onnistuu.")):
        assert said in Client().get(path).text


async def test_one_list_is_pushed_to_each_reader_in_their_own_language(store):
    await in_sql(shelve, shelf="reserve")
    readers = {}
    for language in ("fi", "sv", "en"):
        with translation.override(language):
            readers[language] = await LocalClient().open_daily()
            await readers[language].ask("watch", suits=1)
    winner = await LocalClient().open_daily()
    await in_sql(Player.objects.update, name="Viisas Pöllö 42")
    await winner.win()
    for language, name in (("fi", "Viisas Pöllö"), ("sv", "Klok Uggla"), ("en", "Wise Owl")):
        while not (board := await asyncio.wait_for(readers[language].pushed.get(), 30))["top"]:
            pass
        assert board["top"][0]["name"] == f"{name} 42"
        assert name in board["html"]
        readers[language].watcher.leave()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/fi/", "/"),
        ("/fi", "/"),
        ("/EN/kisa/?a=1", "/en/kisa/?a=1"),
        ("/en/strategia/", "/en/strategy/"),
        ("/fi/strategy/", "/strategia/"),
        ("/strategy", "/strategia/"),
    ],
)
def test_an_address_whose_prefix_was_edited_leads_to_the_page(typed, meant):
    assert Client(headers=PAGE).get(typed).url == meant


def test_an_unknown_address_is_told_in_the_chosen_language_and_leads_nowhere_else(db):
    browser = Client(headers=PAGE)
    browser.get("/?kieli=en")
    for path in ("/ei-ole/", "/jako/22222222/"):
        page = browser.get(path, follow=True)
        assert (page.status_code, language_of(page)) == (404, "en")
    assert browser.get("/fi//example.com/").status_code == 404
    assert language_of(browser.get("/fi/", follow=True)) == "fi"
