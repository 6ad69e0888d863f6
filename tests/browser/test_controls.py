import math

import pytest
from playwright.sync_api import expect

from tests.browser.deals import EMPTYING_ROUTE, LONG_COLUMN_ROUTE
from tests.browser.player import BETWEEN_TAPS_MS, Finger, Player

SCREENS = [(320, 568), (360, 640), (390, 844), (667, 331), (844, 390), (768, 1024), (960, 540)]
SCREENS += [(600, 960), (640, 360), (1024, 700), (1366, 768), (1920, 1080)]

_GAP_BETWEEN_FIGURES = """scoreboard => {
    const figures = [...scoreboard.querySelectorAll("dd")].filter(each => each.offsetWidth);
    const lateInAGame = {score: "1012", moves: "131", time: "24:35"};
    for (const figure of figures) figure.textContent = lateInAGame[figure.dataset.part];
    const boxes = figures.map(figure => {
        const text = new Range();
        text.selectNodeContents(figure);
        return text.getBoundingClientRect();
    });
    return Math.min(...boxes.slice(1).map((box, at) => box.left - boxes[at].right));
}"""


def test_shortcuts_undo_hint_and_restart_also_after_a_click_on_a_button(visit):
    player = visit("practice").skip_ahead(EMPTYING_ROUTE)
    keyboard = player.page.keyboard
    player.press("Kumoa")
    keyboard.press("u")
    keyboard.press("U")
    player.expect_moves(2)
    keyboard.press("h")
    expect(player.part("sentence")).to_contain_text("Vihje: siirrä")
    assert player.marked("chosen")
    keyboard.press("r")
    player.expect_moves(0)
    player.press("Palauta edellinen tilanne")
    player.expect_moves(2)
    expect(player.part("left-game")).to_be_hidden()


def test_shortcuts_rest_when_the_keys_may_mean_something_else(visit):
    player = visit("practice").skip_ahead(EMPTYING_ROUTE)
    page = player.page

    def expect_nothing_from(*keys):
        for key in keys:
            page.keyboard.press(key)
        player.expect_moves(5)

    expect_nothing_from("Control+r", "Alt+u", "Meta+r")
    player.open_options()
    expect_nothing_from("u", "r")
    player.press("Valmis")
    player.press("Tauko")
    expect_nothing_from("u", "r", "F2")
    expect(player.part("give-up")).to_be_hidden()
    player.press("Jatka")
    player.press("Vihje")
    expect_nothing_from("Tab", "u", "r")
    page.evaluate("document.activeElement.blur(); scrollTo({top: 2000, behavior: 'instant'})")
    expect_nothing_from("u", "r")

    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.keyboard.press("u")
    player.expect_moves(4)


def test_a_pause_covers_the_cards_and_survives_a_reload(visit):
    player = visit("practice")
    player.tap(0)
    player.press("Tauko")
    player.saved().reload()
    expect(player.page.locator(".card:visible")).to_have_count(0)
    player.press("Jatka")
    expect(player.page.locator(".card:visible")).to_have_count(104)
    player.expect_moves(1)


def test_choosing_suits_only_prepares_a_new_game(visit):
    player = visit("practice")
    player.tap(0)
    before = player.saved().columns()
    player.choose_game("2 maata")
    expect(player.part("prepared")).to_contain_text("2 maata")
    player.press("Uusi peli")
    player.press("Jatka tätä peliä")
    assert player.saved().columns() == before

    player.press("Uusi peli")
    with player.leaving():
        player.press("Aloita uusi peli")
    player.expect_moves(0)
    expect(player.part("deal")).to_have_text("2 maata · Satunnainen")


def test_options_take_effect_and_are_remembered(visit):
    player = visit("practice", phone=True)
    page = player.page

    def sizes():
        return page.evaluate(
            """[['.rank', 'height'], ['#ohjeet p', 'fontSize']].map(([selector, size]) =>
                parseFloat(getComputedStyle(document.querySelector(selector))[size]))"""
        )

    before = sizes()
    player.choose_options(groups={"Kortin koko": "Suuri", "Tekstin koko": "Suuri"})
    after = sizes()
    assert all(new > old for old, new in zip(before, after, strict=True))
    player.reload()
    assert sizes() == after


def test_full_screen_comes_and_goes_and_a_reload_fills_the_window(visit):
    player = visit("practice", before=lambda page: None)
    player.press("Ota koko näyttö käyttöön")
    expect(player.page.locator("#peli:fullscreen")).to_be_visible()
    player.reload()
    expect(player.page.locator("#ohjeet")).to_be_hidden()
    player.press("Poistu koko näytöstä")
    expect(player.reload().page.locator("#ohjeet")).to_be_visible()


def test_an_ipad_only_fills_its_window(visit):
    def pose(page):
        page.add_init_script(
            """Object.defineProperties(navigator,
                {platform: {value: "MacIntel"}, maxTouchPoints: {value: 5}})"""
        )

    player = visit("practice", phone=True, before=pose)
    player.press("Ota koko näyttö käyttöön")
    expect(player.page.locator("#ohjeet")).to_be_hidden()
    assert player.page.evaluate(
        "[document.documentElement.scrollHeight, document.fullscreenElement]"
    ) == [844, None]
    player.press("Valikko")
    player.part("menu").get_by_role("link", name="Ohjeet").click()
    expect(player.page.locator("#ohjeet")).to_be_in_viewport()


def test_the_menu_has_the_pages_and_the_deals_code_and_is_on_every_page(visit):
    player = visit("practice", phone=True)
    player.tap(0)
    player.press("Valikko")
    for name in ("Päivän jako", "Pulmat", "Porukka", "Kisa", "Omat tilastot", "Ohjeet"):
        expect(player.part("menu").get_by_role("link", name=name, exact=True)).to_be_in_viewport()
    assert f"/jako/{player.part('code').inner_text().replace(' ', '')}/" in player.page.url
    pages = player.part("menu").locator("nav").text_content()
    player.part("menu").get_by_role("link", name="Omat tilastot").click()
    player.page.wait_for_url("**/omat-tilastot/")
    player.press("Valikko")
    assert player.part("menu").locator("nav:visible").text_content() == pages


def test_arrows_pass_over_the_difficulties_and_only_the_last_is_chosen(visit):
    player = visit("practice")
    player.tap(0)
    player.part("choose").click()
    player.page.get_by_label("Satunnainen").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "Enter"):
        player.page.keyboard.press(key)
    expect(player.part("prepared")).to_contain_text("4 maata · Helppo")


def test_suits_chosen_on_an_untouched_table_are_dealt_at_once(visit):
    player = visit("practice")
    with player.leaving():
        player.choose_game("2 maata")
    expect(player.part("deal")).to_have_text("2 maata · Satunnainen")


def test_the_keys_of_other_programs_work_also_on_a_cyrillic_layout(visit):
    player = visit("practice")
    page = player.page
    page.keyboard.press("m")
    expect(player.part("sentence")).to_contain_text("Vihje: ")
    page.keyboard.press("Tab")
    player.button("Valikko").focus()
    page.keyboard.press("d")
    player.expect_moves(1)
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("Control+z")
    player.expect_moves(0)
    page.keyboard.press("Control+y")
    player.expect_moves(1)
    page.dispatch_event("body", "keydown", {"key": "\u0433", "code": "KeyU"})
    player.expect_moves(0)
    page.keyboard.press("F2")
    expect(player.part("give-up")).to_be_visible()


def test_the_stock_can_lie_below_and_a_deal_onto_an_empty_column_is_explained_once(visit):
    player = visit("practice").skip_ahead(EMPTYING_ROUTE)
    player.choose_options("Jakopakka alakulmassa")
    expect(player.page.locator('[name="vibration"]').locator("..")).to_have_attribute("hidden", "")
    x, y = player.stock_point()
    assert (x > 1366 * 0.8, y > 768 * 0.7) == (True, True)
    player.deal()
    expect(player.saved().part("sentence")).to_contain_text("vaikka rivi on tyhjä")
    player.press("Kumoa")
    player.page.wait_for_timeout(BETWEEN_TAPS_MS)
    player.deal()
    player.expect_moves(len(EMPTYING_ROUTE) + 1)
    expect(player.part("sentence")).to_be_empty()


@pytest.mark.parametrize("width", [320, 390])
def test_the_largest_text_reaches_a_phone_and_no_page_is_wider(visit, site, width):
    player = visit("practice", phone=True)
    page = player.page
    page.set_viewport_size({"width": width, "height": 700})
    words = page.locator(".tool, .game-name, .scoreboard dt, .sentence, .pile-label, .notice")
    measure = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    normal = words.evaluate_all(measure)
    player.choose_options(groups={"Tekstin koko": "Suurin"})
    sizes = zip(normal, words.evaluate_all(measure), strict=True)
    assert min(largest / size for size, largest in sizes) >= 1.3
    for path in ("/", "/1-maa/", "/sv/", "/omat-tilastot/"):
        page.goto(site.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == width, path


def test_options_ask_before_dealing_onto_an_empty_column_and_mark_a_rank(visit):
    player = visit("practice").skip_ahead(EMPTYING_ROUTE)
    player.choose_options("Kysy ennen jakoa", "Korosta samanarvoiset")
    faces = [card for column in player.columns() for card in column if card]
    player.page.mouse.move(*player.point(1))
    rank = player.columns()[1][-1][0]
    assert player.marked("same-rank") == sorted(card for card in faces if card[0] == rank)
    player.deal()
    player.press("Älä nosta vielä")
    player.expect_moves(len(EMPTYING_ROUTE))
    player.page.wait_for_timeout(BETWEEN_TAPS_MS)
    player.deal()
    player.press("Nosta silti")
    player.expect_moves(len(EMPTYING_ROUTE) + 1)


def test_the_columns_get_the_screen_and_the_largest_text_reaches_the_table(visit):
    player = visit("long", phone=True).skip_ahead(LONG_COLUMN_ROUTE)
    page = player.page
    top, felt = (
        page.locator(".slot-column").first.bounding_box(),
        player.part("table").bounding_box(),
    )
    assert 1 - (felt["y"] + felt["height"] - top["y"]) / 844 <= 0.22
    page.set_viewport_size({"width": 1366, "height": 768})
    page.wait_for_function(
        "t => t.scrollHeight <= t.clientHeight", arg=player.part("table").element_handle()
    )
    page.set_viewport_size({"width": 1180, "height": 820})
    page.evaluate("document.documentElement.dataset.textSize = 'largest'")
    size = player.button("Vihje").evaluate(
        "button => parseFloat(getComputedStyle(button).fontSize)"
    )
    assert size >= 1.35 * 16


@pytest.mark.parametrize("text_size", ["normal", "largest"])
@pytest.mark.parametrize("font", ["Liberation Sans", "DejaVu Sans"])
def test_the_table_fills_the_first_screen_with_buttons_to_hit(visit, text_size, font):
    """The page takes the system's font. These are an ordinary one and the widest in common use."""
    player = visit("practice")
    page = player.page
    page.evaluate("font => { document.body.style.fontFamily = font }", font)
    page.evaluate("size => { document.documentElement.dataset.textSize = size }", text_size)
    player.part("sentence").evaluate("line => line.textContent = 'Pitkä vihje. '.repeat(8)")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("[document.documentElement.scrollWidth, peli.offsetHeight]") == [
            width,
            height,
        ]
        assert page.locator(".scoreboard").evaluate(_GAP_BETWEEN_FIGURES) >= 4, width
        boxes = page.locator("#peli button:visible:not([data-key])").evaluate_all(
            """buttons => Object.fromEntries(buttons.map(button =>
                [button.innerText, button.getBoundingClientRect().toJSON()]))"""
        )
        for label, box in boxes.items():
            assert min(box["width"], box["height"]) >= 44, label
            assert 0 <= box["left"] < box["right"] <= width, (label, width)
            assert box["bottom"] <= height, (label, width)
        corner = {label: (box["x"], box["y"]) for label, box in boxes.items()}
        for label in ("Aloita alusta", "Uusi peli"):
            # Vihje lies between them.
            past_hint = math.dist(corner["Vihje"], corner["Kumoa"]) + 44
            assert math.dist(corner[label], corner["Kumoa"]) >= past_hint, width


def test_the_end_of_the_longest_column_can_be_reached_on_a_low_screen(visit):
    player = visit("long", phone=True).skip_ahead(LONG_COLUMN_ROUTE)
    player.page.set_viewport_size({"width": 844, "height": 390})
    player.choose_options(groups={"Kortin koko": "Suuri"})
    column = [len(cards) for cards in player.columns()].index(44)
    felt = player.part("table").bounding_box()
    finger = Finger(player.page)
    bare_x, _ = player.point(2)
    for _ in range(4):
        if player.point(column)[1] > felt["y"] + felt["height"] - 44:
            finger.slide((bare_x, 370), (bare_x, 70), ms=2000)
    assert felt["y"] < player.point(column)[1] < felt["y"] + felt["height"] - 44


def test_without_javascript_the_page_says_what_is_missing(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        player = Player(context.new_page())
        player.page.goto(site.url)
        expect(player.page.locator("noscript p")).to_be_visible()
        expect(player.page.locator("#ohjeet")).to_be_visible()
