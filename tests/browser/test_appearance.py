from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.deals import LONG_COLUMN_ROUTE, WINNING_ROUTE

# Notes the cards that are sent on a flourish, and holds them there so that no test has to hurry.
HOLD_FLIGHTS = """{
    const animate = Element.prototype.animate;
    window.flights = [];
    Element.prototype.animate = function (...given) {
        const flight = animate.apply(this, given);
        flight.playbackRate = 0.001;
        if (this.matches(".card")) flights.push(flight);
        return flight;
    };
}"""

# The lowest WCAG ratio among the colour pairs that carry text.
WORST_CONTRAST = """() => {
    const probe = document.body.appendChild(document.createElement("i"));
    const light = name => {
        probe.style.color = `var(--${name})`;
        const [r, g, b] = getComputedStyle(probe).color.match(/\\d+/g)
            .map(c => c <= 10 ? c / 3294 : ((c / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const grounds = {
        paper: "ink ink-soft accent yes no", field: "ink", ticked: "ink", warning: "ink",
        accent: "on-accent", gold: "on-gold", felt: "on-felt",
        "felt-lit": "on-felt on-felt-soft", "felt-deep": "on-felt on-felt-soft",
    };
    return Math.min(...Object.entries(grounds).flatMap(([ground, inks]) => inks.split(" ")
        .map(ink => Math.max(light(ink) / light(ground), light(ground) / light(ink)))));
}"""

HINT_IS_CLEAR = """() => {
    const boxes = selector => [...peli.querySelectorAll(selector)]
        .map(each => each.getBoundingClientRect());
    const apart = (some, others) => boxes(some).every(a => boxes(others).every(b =>
        a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top));
    const label = peli.querySelector(".pile-label");
    return boxes(".sentence")[0].height > 0 && label.scrollWidth <= label.clientWidth
        && apart(".sentence", "[data-pile^=column], .scoreboard, .column-number, .tool")
        && apart(".column-number", ".card, .run-count");
}"""


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{name}")


def hold_flights(page):
    page.add_init_script(HOLD_FLIGHTS)


def test_each_theme_has_its_own_table_and_enough_contrast(visit):
    player = visit("practice")
    player.open_options()
    felts = set()
    for theme in ("Vaalea", "Tumma", "Vahva kontrasti", "Vihreä"):
        player.page.get_by_label(theme).check()
        felts.add(style(player.page, ".game", "backgroundColor"))
        assert player.page.evaluate(WORST_CONTRAST) >= 4.5, theme
    assert len(felts) == 4


def test_stored_looks_apply_before_the_game_is_loaded(visit):
    player = visit("practice", before=lambda page: None)
    page = player.page
    looks = {"Pöydän väri": "Tumma", "Tekstin koko": "Suurin"}
    player.choose_options("Vasenkätisen asettelu", "Piilota kello", groups=looks)
    undo, paper = player.button("Kumoa").bounding_box(), style(page, "body", "backgroundColor")
    assert max(undo["x"], player.stock_point()[0]) < page.viewport_size["width"] / 4

    page.route("**/js/main.*", lambda route: route.abort())
    page.reload()
    expect(page.locator(".card")).to_have_count(0)
    expect(player.part("time")).to_be_hidden()
    assert player.button("Kumoa").bounding_box() == undo
    assert style(page, "body", "backgroundColor") == paper


def test_suits_get_four_colours_and_blocked_cards_are_dimmed_by_choice(visit):
    player = visit("practice").skip_ahead(["3>4:1"])

    def colours(name, *cards):
        return {style(player.page, f'[data-card="{card}"] .face', name) for card in cards}

    assert len(colours("color", "KS", "KH", "KC", "6D")) == 2
    assert len(colours("backgroundColor", "9S", "8H")) == 2
    player.open_options()
    player.page.get_by_label("Joka maalla oma väri").check()
    player.page.get_by_label("Himmennä kortit").uncheck()
    assert len(colours("color", "KS", "KH", "KC", "6D")) == 4
    assert len(colours("backgroundColor", "9S", "8H")) == 1


def test_each_back_has_its_own_picture_and_the_web_is_the_default(visit):
    page = visit("practice").page
    backs = {None: style(page, ".card:empty", "backgroundImage")}
    for name in ("web", "lattice", "wave"):
        page.evaluate("name => document.documentElement.dataset.back = name", name)
        backs[name] = style(page, ".card:empty", "backgroundImage")
        assert f"back-{name}" in backs[name]
    assert backs[None] == backs["web"]


def test_every_covered_card_of_the_longest_column_shows_rank_and_suit(visit):
    player = visit("long", phone=True).skip_ahead(LONG_COLUMN_ROUTE)
    cards = player.page.locator('.card[data-pile="column-0"][data-card]').evaluate_all(
        """cards => cards.map(card => ({
            top: card.getBoundingClientRect().top,
            rank: card.querySelector(".rank").getBoundingClientRect().toJSON(),
            suit: card.querySelector(".suit").getBoundingClientRect().toJSON(),
        })).sort((a, b) => a.top - b.top)"""
    )
    assert len(cards) == 39
    for card, cover in pairwise(cards):
        assert card["rank"]["height"] >= 0.75 * min(16, cover["top"] - card["top"])
        assert card["rank"]["right"] <= card["suit"]["left"]
        assert max(card["rank"]["bottom"] - 1, card["suit"]["bottom"]) <= cover["top"]


@pytest.mark.parametrize("text_size", ["Tavallinen", "Suurin"])
def test_the_stock_counts_its_deals_and_a_hint_covers_nothing(visit, text_size):
    player = visit("practice")
    player.deal()
    expect(player.page.locator(".slot-stock")).to_have_attribute("data-deals", "4")
    player.choose_options(groups={"Tekstin koko": text_size})
    for width, height in [(320, 640), (375, 667), (844, 390), (768, 1024), (1366, 768)]:
        player.page.set_viewport_size({"width": width, "height": height})
        player.press("Vihje")
        player.page.wait_for_function(HINT_IS_CLEAR)


def test_the_opening_is_dealt_out_and_can_be_played_meanwhile(visit):
    player = visit("practice", motion=True, before=hold_flights)
    page = player.page
    assert page.evaluate("flights.length") == 54
    column = page.locator(".slot-column").first.bounding_box()
    free_card = page.locator('[data-pile="column-0"][data-card]')
    depth = free_card.evaluate("card => new DOMMatrix(card.style.transform).f")
    page.mouse.click(column["x"] + 20, player.part("table").bounding_box()["y"] + depth + 20)
    player.expect_moves(1)
    assert player.columns()[2][-1] == "6H"
    assert page.evaluate("flights.find(f => f.effect.target.dataset.id == 50).playState") == "idle"


def test_a_win_is_celebrated_unless_motion_is_reduced(visit):
    player = visit("win", before=hold_flights)
    assert player.page.evaluate("flights.length") == 0
    player.skip_ahead(WINNING_ROUTE[:-1])
    player.page.emulate_media(reduced_motion="no-preference")
    player.drag(WINNING_ROUTE[-1])
    player.page.wait_for_function("() => flights.length === 104")
    expect(player.part("win")).to_be_hidden()
    player.part("win").get_by_role("button", name="Sulje").click()
    player.press("Näytä tulos")
    player.page.keyboard.press("Escape")
    player.press("Aloita alusta")
    player.expect_moves(0)
    assert player.page.evaluate("flights.every(flight => flight.playState === 'idle')")


def test_with_motion_off_a_tap_slides_nothing_and_marks_its_destination(visit):
    player = visit("practice", motion=True)
    player.choose_options(groups={"Korttien liike": "Ei liikettä"})
    player.tap(0)
    assert style(player.page, ".card.landed", "transitionDuration") == "0s"
    assert player.saved().marked("landed") == ["6H"]
