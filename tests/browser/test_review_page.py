import re
from random import Random

from playwright.sync_api import expect

from benchmarks.deals import follow_hints
from game.engine.deal import shuffled
from game.solver.expert.advice import advise
from tests.browser.axe import violations


def test_a_dead_end_leads_to_its_review_in_one_press_and_on_to_a_second_game(visit):
    player = visit("dead-end").skip_ahead(["d"] * 5)
    player.part("dead-end").get_by_text("Käy peli läpi").click()
    expect(player.part("summary")).to_contain_text("liian vähän", timeout=120_000)
    player.part("ply").fill("2")
    player.part("table").press("ArrowRight")
    expect(player.part("caption")).to_contain_text("Siirtosi 4/5: jako pakasta")
    assert "Voiton mahdollisuus" in player.part("ply").get_attribute("aria-valuetext")

    player.page.get_by_text("Olisiko tämän voinut voittaa?").click()
    player.button("Selvitä").click()
    expect(player.part("verdict")).to_contain_text("oli voitettavissa", timeout=120_000)
    player.button("Jatka tästä").dblclick()
    player.expect_moves(3)


def test_a_game_just_given_up_has_a_mistake_to_try_again_and_to_go_on_from(visit, site):
    line = follow_hints(shuffled(4, Random(3)))
    player = visit("dead-end", phone=True)
    page = player.open(f"{site.url}/jako/{site.import_deal(str(line.deal))}/").page
    player.skip_ahead([str(move) for move in line.moves(0, line.plies - 1)])
    player.press("Uusi peli")
    player.press("Aloita uusi peli")
    player.button("Käy se läpi").click()
    player.part("learn").click(timeout=120_000)
    report = page.request.get(site.url + player.part("review").get_attribute("data-findings"))
    mistake = report.json()["found"]["moments"][0]
    expect(page.locator(".card.suspect")).not_to_have_count(0)
    expect(player.part("explanation")).to_be_hidden()
    assert violations(page) == []

    player.drag(mistake["line"][0]["move"])
    expect(player.part("says")).to_contain_text(re.compile("Hyvä alku|Juuri näin"), timeout=60_000)
    page.locator("[data-part=answer]:visible, [data-part=watch]:visible").click()
    for name in ("table", "explanation"):
        expect(player.part(name)).to_be_in_viewport(ratio=1)
    for _ in mistake["line"]:
        player.button("Seuraava").click()
    # The card that the line would turn is none that the game showed.
    expect(page.locator(".card.awaited")).not_to_have_count(0)
    player.button("Jatka tästä").click()
    player.expect_moves(mistake["ply"] + len(mistake["line"]))


def test_a_hints_plan_is_shown_without_a_move_and_the_menu_leads_to_the_review(visit, site):
    line = follow_hints(shuffled(4, Random(3)))
    ply = next(at for at in range(1, line.plies) if len(advise(line.goto(at))[0].line.split()) > 2)
    player = visit("dead-end").open(f"{site.url}/jako/{site.import_deal(str(line.deal))}/")
    table = player.skip_ahead([str(move) for move in line.moves(0, ply)]).columns()
    player.press("Vihje")
    player.button("Näytä koko suunnitelma").click()
    expect(player.part("sentence")).to_contain_text("Suunnitelma 2/")
    assert player.columns() != table
    player.tap(0)
    assert player.columns() == table == player.stored_columns()
    player.press("Käy peli läpi")
    expect(player.page.get_by_role("heading", level=1)).to_contain_text("Pelin läpikäynti")
