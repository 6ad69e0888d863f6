import re

from playwright.sync_api import expect

from tests.browser.axe import violations


def test_a_dead_end_leads_to_its_review_and_on_to_a_second_game(visit):
    player = visit("dead-end").skip_ahead(["d"] * 5)
    player.press("Missä voitto karkasi?")
    expect(player.page.get_by_text("merkitään avustetuiksi")).to_be_visible()
    player.press("Käy peli läpi")
    expect(player.part("expert")).to_be_visible(timeout=120_000)
    expect(player.part("outcome")).to_contain_text("Voitto")
    player.page.get_by_role("button", name=re.compile(r"^(Näytä siirto|Siirto) \d")).first.click()
    expect(player.page.locator(".card.suspect")).not_to_have_count(0)
    expect(player.page.locator(".card.chosen")).to_have_count(0)
    assert violations(player.page) == []

    player.part("ply").fill("5")
    expect(player.part("table")).to_have_attribute("data-move", "played")

    player.part("ply").fill("2")
    player.part("table").press("ArrowRight")
    expect(player.part("caption")).to_contain_text("Siirtosi 4/5: jako pakasta")
    player.button("Jatka tästä").dblclick()
    player.expect_moves(3)
    expect(player.part("assisted")).to_be_visible()
    player.page.goto(player.page.url.split("/peli/")[0] + "/omat-tilastot/")
    expect(player.page.get_by_role("link", name="Läpikäynti")).to_have_count(2)
