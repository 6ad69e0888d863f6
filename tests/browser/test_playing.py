import pytest
from playwright.sync_api import expect

from tests.browser.deals import EMPTYING_ROUTE, WINNING_ROUTE
from tests.browser.player import BETWEEN_TAPS_MS, Finger, Player


def test_a_whole_game_is_won_with_a_reload_in_the_middle(visit):
    player = visit("win")
    player.turn_off_one_tap()
    for ply, move in enumerate(WINNING_ROUTE):
        if ply == len(WINNING_ROUTE) // 2:
            before = player.columns()
            assert player.reload().columns() == before
        if move == "d":
            player.deal()
        elif ply % 4:
            player.choose_then_target(move)
        else:
            player.drag(move)
        player.page.wait_for_selector('#peli[data-link="saved"]', state="attached")

    expect(player.part("win")).to_be_visible()
    expect(player.part("final-score")).to_have_text(str(500 - len(WINNING_ROUTE) + 800))
    expect(player.page.locator('.card[data-pile^="run"]')).to_have_count(104)
    buttons = player.part("win").get_by_role("button")
    expect(buttons).to_have_text(["Uusi peli", "Käy peli läpi", "Sulje"])
    buttons.last.click()
    player.press("Aloita alusta")
    player.expect_moves(0)
    expect(player.part("win")).to_be_hidden()


@pytest.mark.parametrize("way", ["drag", "one tap", "two taps"])
def test_the_eighth_run_wins_exactly_once(visit, way):
    player = visit("win").skip_ahead(WINNING_ROUTE[:-1])
    last = WINNING_ROUTE[-1]
    if way == "drag":
        player.drag(last)
    elif way == "one tap":
        player.tap(int(last[0]), int(last[4:]))
    else:
        player.turn_off_one_tap()
        player.choose_then_target(last)

    expect(player.part("win")).to_be_visible()
    player.press("Sulje")
    player.page.keyboard.press("u")
    player.deal()
    player.expect_moves(len(WINNING_ROUTE))
    expect(player.part("win")).to_be_hidden()


def test_a_tap_goes_to_its_own_suit_and_marks_where_it_landed(visit):
    player = visit("practice").skip_ahead(EMPTYING_ROUTE)
    assert player.columns()[9] == []
    player.tap(0)
    assert player.saved().columns()[2][-2:] == ["7H", "6H"]
    assert player.marked("landed") == ["6H"]


def test_a_refusal_says_why_and_shows_what_can_move(visit):
    player = visit("practice").skip_ahead(["3>4:1", "2>4:1"])
    assert player.columns()[4][-3:] == ["9S", "8H", "7H"]
    player.tap(4, 3)
    expect(player.part("sentence")).to_contain_text("samaa maata")
    assert player.marked("chosen") == ["7H", "8H"]

    player.drag("0>5:1")
    expect(player.part("sentence")).to_contain_text("yhtä suuremman")
    player.expect_moves(2)


def test_two_quick_stock_deals_are_two_undo_steps(visit):
    player = visit("practice")
    player.deal()
    player.page.wait_for_timeout(BETWEEN_TAPS_MS)
    player.deal()
    player.expect_moves(2)
    player.press("Kumoa")
    player.expect_moves(1)
    expect(player.page.locator('.card[data-pile="stock"]')).to_have_count(40)
    player.press("Tee uudelleen")
    player.expect_moves(2)


def test_a_dead_end_offers_ways_out_and_an_empty_stock_says_so(visit):
    player = visit("dead-end").skip_ahead(["d"] * 5)
    player.deal()
    expect(player.part("sentence")).to_contain_text("Jakopakka on tyhjä")
    notice = player.part("dead-end")
    buttons = notice.get_by_role("button")
    expect(buttons).to_have_text(["Kumoa jakoon asti", "Käy peli läpi", "Sulje"])
    buttons.first.click()
    player.expect_moves(4)
    expect(notice).to_be_hidden()


def test_undoing_during_a_deal_leaves_the_cards_where_the_server_says(visit):
    player = visit("practice", motion=True).skip_ahead(EMPTYING_ROUTE)
    player.deal()
    for _ in range(10):
        player.page.keyboard.press("u")
    player.expect_moves(0)
    assert player.columns() == player.stored_columns()
    player.drag("0>1:1")
    player.expect_moves(1)


def test_a_double_tap_acts_once(visit):
    player = visit("practice", phone=True)
    finger = Finger(player.page)
    x, y = player.point(0)
    finger.tap((x, y + 20))
    assert player.saved().columns()[0][-1] == "5S"
    finger.tap((x, y + 20), after_ms=120)
    player.expect_moves(1)

    finger.tap(player.stock_point())
    finger.tap(player.stock_point(), after_ms=120)
    player.expect_moves(2)


def test_a_finger_drags_cards_without_scrolling_but_scrolls_on_bare_felt(visit):
    player = visit("practice", phone=True)
    finger = Finger(player.page)
    x, y = player.point(1)
    finger.slide(player.point(0), (x, y - 60))
    assert player.saved().columns()[1][-2:] == ["7S", "6H"]
    assert player.page.evaluate("scrollY") == 0

    finger.slide((200, 650), (200, 400))
    player.page.wait_for_function("() => scrollY > 0")
    player.expect_moves(1)


def test_fast_taps_on_undo_do_not_zoom_and_a_pinch_zooms_but_moves_nothing(visit):
    # A zoom would stay on a shared tab.
    player = visit("practice", phone=True, before=lambda page: None).skip_ahead(EMPTYING_ROUTE)
    finger = Finger(player.page)
    box = player.button("Kumoa").bounding_box()
    for _ in range(2):
        finger.tap((box["x"] + 20, box["y"] + 20), after_ms=120)
    player.expect_moves(3)
    assert player.page.evaluate("visualViewport.scale") == 1

    (left, y), (right, _) = player.point(2), player.point(3)
    finger.touch("Start", (left, y), (right, y), after_ms=BETWEEN_TAPS_MS)
    for spread in range(10, 80, 10):
        finger.touch("Move", (left - spread, y), (right + spread, y), after_ms=30)
    finger.touch("End")
    player.page.wait_for_function("() => visualViewport.scale > 1")
    player.expect_moves(3)


def test_a_slow_unsteady_press_is_a_tap(visit):
    player = visit("practice", phone=True)
    x, y = player.point(0)
    Finger(player.page).slide((x, y), (x, y + 8), ms=600)
    player.expect_moves(1)


def test_two_tabs_stay_in_step(visit):
    first = visit("practice")
    with first.page.context.new_page() as page:
        second = Player(page).open(first.page.url)
        first.tap(0)
        second.expect_moves(1)
        second.press("Kumoa")
        first.expect_moves(0)

        first.press("Uusi peli")
        with first.leaving(), second.leaving():
            first.press("Aloita uusi peli")
        assert "/jako/" not in page.url
        assert second.columns() == first.columns()
