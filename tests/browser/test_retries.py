"""What a script fetches arrives in the end, and until then the page says why it is missing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.deals import WINNING_ROUTE

FAULTS = {
    "unavailable": lambda route: route.fulfill(status=503),
    "limited": lambda route: route.fulfill(status=429),
    "unreachable": lambda route: route.abort(),
}


@pytest.fixture
def player(visit):
    """On a tab that no other test gets, since its requests are tampered with."""
    return visit("win", before=lambda page: None)


def win(player, fault):
    player.skip_ahead(WINNING_ROUTE[:-1])
    # In an outage, code that has not been loaded yet cannot be had either.
    player.page.route("**/sharing/*", FAULTS["unreachable"])
    player.page.route("**/tulos/", fault)
    player.drag(WINNING_ROUTE[-1])


@pytest.mark.parametrize("fault", ["unavailable", "unreachable"])
def test_the_win_dialog_explains_and_then_gets_its_result(player, fault):
    win(player, FAULTS[fault])
    expect(player.part("result").get_by_role("status")).to_contain_text("Voittosi on tallessa")
    player.page.unroute("**/tulos/")
    expect(player.part("win").get_by_role("link", name="haasta ystävä")).to_be_visible(
        timeout=15_000
    )
    expect(player.part("result")).not_to_contain_text("Voittosi on tallessa")


def test_the_win_dialog_promises_no_result_that_is_gone(player):
    win(player, lambda route: route.fulfill(status=404))
    expect(player.part("result")).to_contain_text("ei ole saatavilla")


def test_a_replay_explains_and_then_shows_the_chosen_move(player, site):
    page, frames = player.skip_ahead(WINNING_ROUTE).page, re.compile(r"/uusinta/\w+/\d+/$")
    page.goto(f"{site.url}/omat-tilastot/")
    page.route(frames, FAULTS["limited"])
    page.get_by_role("link", name="Uusinta").click()
    expect(player.part("caption")).to_contain_text("ei juuri nyt saada haettua")
    player.press("Seuraava")
    page.unroute(frames)
    expect(player.part("caption")).to_contain_text("Siirrot 1/", timeout=15_000)
