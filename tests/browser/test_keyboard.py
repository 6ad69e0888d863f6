from playwright.sync_api import expect

from game.engine.moves import parse_move
from tests.browser.deals import EMPTYING_ROUTE, WINNING_ROUTE


def keys(player, *names):
    for name in names:
        player.page.keyboard.press(name)


def tab_to_the_cards(player):
    for _ in range(30):
        keys(player, "Tab")
        if player.page.locator(".board :focus").count():
            return player
    raise AssertionError("Tab never reached the cards")


def key_of(column):
    return str((column + 1) % 10)


def hears(player, *names):
    """Presses the keys, and returns the one sentence that the last of them adds to the log."""
    *first, last = names
    keys(player, *first)
    log = player.saved().part("announcements")
    log.evaluate("log => log.replaceChildren()")
    keys(player, last)
    expect(log).not_to_be_empty()
    player.saved()
    [sentence] = log.locator("p").all_text_contents()
    return sentence


def switch_on(player, option):
    player.press("Vaihtoehdot")
    player.page.locator(f'[name="{option}"]').check()
    keys(player, "Escape")


def test_a_whole_game_is_won_by_keyboard_alone_and_exactly_once(visit):
    player = tab_to_the_cards(visit("win"))
    page = player.page
    page.evaluate("""() => {
        window.wins = 0;
        const dialog = document.querySelector('[data-part="win"]');
        new MutationObserver(() => wins += dialog.open)
            .observe(dialog, {attributeFilter: ["open"]});
    }""")
    for ply, notation in enumerate(WINNING_ROUTE, start=1):
        if notation == "d":
            keys(player, "End", "Space")
        else:
            move = parse_move(notation)
            keys(player, key_of(move.source))
            # Only an empty column leaves the number of cards open.
            if page.locator(f'.card[data-pile="column-{move.target}"]').count() == 0:
                keys(player, *["ArrowDown"] * (len(player.marked("chosen")) - move.count))
            keys(player, key_of(move.target))
        page.wait_for_function(
            """ply => peli.dataset.link === "saved"
                && peli.querySelector('[data-part="moves"]').textContent === String(ply)""",
            arg=ply,
        )

    expect(page.get_by_role("dialog", name="voitit")).to_be_visible()
    expect(player.part("final-score")).to_have_text(str(500 - len(WINNING_ROUTE) + 800))
    keys(player, "Escape")
    expect(page.locator(".board :focus")).to_have_count(1)
    keys(player, "u", "1", "2", "Enter", "n")
    player.expect_moves(len(WINNING_ROUTE))
    assert page.evaluate("wins") == 1


def test_the_cards_are_one_tab_stop_and_each_pile_is_read_out(visit):
    player = tab_to_the_cards(visit("practice"))
    focused = player.page.locator(":focus")
    expect(focused).to_have_accessible_name("Rivi 1: herttakuutonen, alla 5 piilokorttia")
    expect(focused).to_have_css("outline-style", "solid")
    ring, (x, y) = focused.bounding_box(), player.point(0)
    assert 0 < x - ring["x"] < ring["width"]
    assert 0 < y - ring["y"] < ring["height"]
    keys(player, "ArrowLeft")
    expect(focused).to_have_accessible_name("Nosta nostopakasta: 5 jakoa jäljellä")
    keys(player, "ArrowRight", "Enter", "ArrowRight", "Enter")
    expect(focused).to_have_accessible_name(
        "Rivi 2: herttakuutonen, alla pataseiska, 5 piilokorttia"
    )
    keys(player, "Tab")
    expect(player.page.locator(".board :focus")).to_have_count(0)


def test_each_result_refusal_and_hint_is_said_once(visit):
    player = tab_to_the_cards(visit("practice"))
    moved = "Herttakuutonen siirtyi riviltä 1 riville 3. Rivillä 1 kääntyi pataviitonen."
    assert hears(player, "1") == "Valittuna herttakuutonen. Valinta sopii riville 2 tai 3."
    assert hears(player, "Escape") == "Valinta peruttiin."
    assert hears(player, "1", "5").startswith("Kortin voi siirtää vain")
    assert hears(player, "6") == hears(player, "6") == "Nyt ristikuningas ei sovi minnekään."
    assert hears(player, "1", "3") == moved
    assert hears(player, "u") == "Siirto kumottiin: herttakuutonen palasi riville 1."
    player.button("Tee uudelleen").focus()
    assert hears(player, "Enter") == f"Tehtiin uudelleen. {moved}"
    player.page.locator('.board [tabindex="0"]').focus()
    group = "Valittuna herttaseiska ja yksi muu kortti."
    assert hears(player, "3") == f"{group} Valinta sopii riville 4."
    assert hears(player, "ArrowDown") == "Valittuna herttakuutonen. Valinta sopii riville 2."
    assert hears(player, "h").startswith("Vihje: siirrä")
    assert hears(player, "v").startswith(
        "Vapaat kortit ovat pataviitonen, pataseiska, herttakuutonen"
    )
    assert hears(player, "n").startswith("Pakasta tulivat")
    # What the log says is not also said by the visible line, and the other way round.
    expect(player.part("sentence")).to_have_attribute("aria-hidden", "true")
    keys(player, "r")
    expect(player.saved().part("left-game")).to_be_visible()
    expect(player.part("announcements")).not_to_contain_text("alusta")
    player.button("Valikko").focus()
    keys(player, "Enter")
    player.button("Tauko").focus()
    assert hears(player, "Enter") == "Peli on tauolla."
    expect(player.page.get_by_role("button", name="Rivi 1")).to_have_count(0)
    assert hears(player, "Enter") == "Peli jatkuu."


def test_the_question_mark_opens_the_help_and_closing_it_returns_the_focus(visit):
    player = tab_to_the_cards(visit("practice"))
    keys(player, "?")
    expect(player.page.get_by_role("dialog", name="Näppäimistö")).to_be_visible()
    keys(player, "Escape")
    expect(player.page.locator(".board :focus")).to_have_count(1)


def test_a_mixed_sequence_moves_by_key_tap_and_drag_at_a_point_a_move(visit):
    route = [*EMPTYING_ROUTE, "0>1:1"]
    player = visit("practice").skip_ahead(route)
    player.drag("1>3:2")
    expect(player.part("sentence")).to_contain_text("samaa maata")
    switch_on(player, "mixedMoves")

    def check_and_undo():
        player.expect_moves(len(route) + 3)
        expect(player.part("score")).to_have_text(str(500 - len(route) - 3))
        assert player.stored_columns()[3][-3:] == ["8H", "7S", "6H"]
        keys(player, "u", "u", "u")
        player.expect_moves(len(route))

    player.page.locator('.board [tabindex="0"]').focus()
    assert "riviltä 2 riville 4. Siihen kului 3 siirtoa." in hears(player, "2", "4")
    check_and_undo()
    player.drag("1>3:2")
    check_and_undo()
    player.tap(1, 2)
    check_and_undo()


def test_sound_is_not_played_until_it_is_switched_on(visit):
    player = visit("practice")
    page = player.page
    page.evaluate("""() => {
        window.notes = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { notes += 0.5; };
    }""")
    player.drag("0>2:1")
    player.expect_moves(1)
    assert page.evaluate("notes") == 0
    switch_on(player, "sound")
    player.drag("2>3:2")
    player.expect_moves(2)
    assert page.evaluate("notes") == 1
    player.press("Vaihtoehdot")
    page.locator('[name="sound"]').uncheck()
    keys(player, "Escape")
    player.press("Kumoa")
    player.expect_moves(1)
    assert page.evaluate("notes") == 1
