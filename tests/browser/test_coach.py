import pytest
from playwright.sync_api import expect

from tests.browser.deals import WINNING_ROUTE
from tests.browser.player import BETWEEN_TAPS_MS
from tests.support.clients import Client

SEARCH = {"timeout": 20_000}


@pytest.fixture(scope="module", autouse=True)
def solver_ready(site):
    with Client(site) as player:
        while player.ask("coach").get("code") == "busy":
            pass


def consult(player):
    player.press("Voiko tämän vielä voittaa?")
    expect(player.part("coach-warning")).to_contain_text("merkitään avustetuiksi")
    player.press("Kysy silti")


def test_the_coach_warns_first_and_declining_marks_nothing(visit):
    player = visit("win")
    player.press("Voiko tämän vielä voittaa?")
    player.press("Pelaan itse")
    expect(player.reload().part("assisted")).to_be_hidden()


def test_the_coach_shows_a_move_steps_and_plays_out_with_a_pause(visit):
    player = visit("win").skip_ahead(WINNING_ROUTE[:-7])
    consult(player)
    expect(player.part("coach-says")).to_contain_text("Kyllä", **SEARCH)
    expect(player.part("assisted")).to_be_visible()
    player.press("Näytä siirto")
    expect(player.part("coach-says")).to_contain_text("Seuraava siirto")
    assert player.marked("chosen")
    player.press("Tee siirto")
    expect(player.part("moves")).to_have_text(str(len(WINNING_ROUTE) - 6))
    player.press("Pelaa loppuun")
    player.press("Pysäytä")
    player.press("Pelaa loppuun")
    expect(player.part("win")).to_contain_text("on avustettu", **SEARCH)
    expect(player.part("final-assisted")).to_be_visible()


def test_the_coach_leads_back_from_a_lost_game_and_its_light_follows(visit):
    player = visit("dead-end").skip_ahead(["d"] * 5)
    consult(player)
    expect(player.part("coach")).to_have_attribute("data-light", "lost", **SEARCH)
    expect(player.part("dead-end")).to_be_hidden()
    player.press("Palaa voitettavaan tilanteeseen")
    expect(player.part("coach-says")).to_contain_text("jako pakasta", **SEARCH)
    expect(player.page.locator(".card.suspect")).not_to_have_count(0)
    expect(player.page.locator(".card.chosen")).to_have_count(0)
    player.page.get_by_label("Tarkista joka siirto").check()
    for _ in range(5 - int(player.part("moves").text_content())):
        player.page.wait_for_timeout(BETWEEN_TAPS_MS)
        player.deal()
    expect(player.part("coach")).to_have_attribute("data-light", "lost", **SEARCH)


def test_the_last_cards_are_gathered_without_the_coach(visit):
    player = visit("win").skip_ahead(WINNING_ROUTE[:-3])
    player.press("Kokoa loput")
    expect(player.part("win")).to_be_visible()
    expect(player.part("final-assisted")).to_be_hidden()


def test_an_empty_bank_offers_a_random_deal(visit):
    player = visit("practice")
    player.choose_game("Vaikea")
    with player.leaving():
        player.press("Pelaa satunnainen jako")
    assert "/jako/" not in player.page.url
    expect(player.part("deal")).to_contain_text("Satunnainen")
    expect(player.part("verified")).to_be_hidden()
