import re

from playwright.sync_api import expect


def test_a_hint_has_a_reason_and_numbers_the_columns(visit):
    player = visit("practice")
    player.press("Vihje")
    expect(player.part("sentence")).to_have_text(re.compile(r"^Vihje: siirrä .+\. \w.+\.$"))
    expect(player.page.locator(".column-number:visible")).to_have_count(10)
    player.drag("0>2:1")
    expect(player.page.locator(".column-number:visible")).to_have_count(0)


def test_a_worked_position_restarts_where_it_began_and_leads_back(visit, site):
    player = visit("practice")
    player.deal()
    own = player.saved().columns()
    player.page.goto(f"{site.url}/strategia/")
    player.page.get_by_role("link", name="Pelaa tilanne 1").click()
    player.button("Pelaa tästä koko peli").click()
    player.saved()
    start = int(player.part("moves").text_content())
    expect(player.button("Uusi peli")).to_be_hidden()
    player.press("Kumoa")
    player.press("Aloita alusta")
    player.expect_moves(start)
    player.press("Takaisin")
    player.page.wait_for_url(f"{site.url}/strategia/")
    assert player.open(site.url).columns() == own


def test_one_press_goes_back_to_just_before_the_last_deal(visit):
    player = visit("practice")
    player.drag("0>2:1")
    columns = player.columns()
    player.deal()
    player.tap(0)
    player.press("Kumoa jakoon asti")
    player.expect_moves(1)
    assert player.columns() == columns


def test_a_double_click_on_jatka_does_not_reach_what_is_beneath(visit):
    player = visit("practice")
    player.press("Tauko")
    player.part("table").evaluate("t => t.addEventListener('pointerdown', () => reached = true)")
    player.page.evaluate("reached = false")
    player.button("Jatka").dblclick()
    expect(player.button("Jatka")).to_be_hidden()
    assert player.page.evaluate("reached") is False
