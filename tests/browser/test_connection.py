import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.support.servers import CHROMIUM, require


class PoorLink:
    """Stands between the page and the real server, and loses what it is told to."""

    def __init__(self):
        self.losing = None
        self.lost = []

    def install(self, page):
        page.route_web_socket("**/ws/game/**", self._relay)

    def _relay(self, page_end):
        self.page_end = page_end
        server_end = page_end.connect_to_server()
        page_end.on_message(lambda text: self._carry("commands", text, server_end))
        server_end.on_message(lambda text: self._carry("replies", text, page_end))

    def _carry(self, kind, text, destination):
        message = json.loads(text)
        if self.losing == kind:
            self.lost.append(message)
        else:
            destination.send(json.dumps(message))

    def reconnect(self):
        self.losing = None
        self.page_end.close()


@pytest.mark.parametrize("losing", ["commands", "replies"])
def test_moves_slide_at_once_and_apply_once_over_a_broken_link(visit, losing):
    link = PoorLink()
    player = visit("practice", before=link.install)
    link.losing = losing
    player.drag("0>2:1")
    player.drag("2>3:2")
    columns = player.columns()
    assert columns[3][-3:] == ["8H", "7H", "6H"]
    assert columns[0][-1] is not None, "a casual game turns its own cards"

    while not link.lost:
        player.page.wait_for_timeout(20)
    link.reconnect()
    player.expect_moves(2)
    assert player.columns() == player.stored_columns()
    expect(player.part("sentence")).to_be_empty()


@pytest.mark.parametrize("losing", ["commands", "replies"])
def test_unanswered_moves_outlive_a_reload_and_apply_once(visit, losing):
    link = PoorLink()
    player = visit("practice", before=link.install)
    link.losing = losing
    player.drag("0>2:1")
    player.drag("2>3:2")
    while not any("batch" in message or "count" in message for message in link.lost):
        player.page.wait_for_timeout(20)
    link.losing = None
    player.reload().expect_moves(2)
    assert player.saved().stored_columns()[3][-3:] == ["8H", "7H", "6H"]


def test_unanswered_moves_become_a_second_game_if_the_first_went_another_way(visit):
    link = PoorLink()
    player = visit("practice", before=link.install)
    link.losing = "commands"
    player.drag("0>2:1")
    player.deal()
    link.losing = None
    player.skip_ahead(["d"]).expect_moves(2)
    expect(player.part("conflict")).to_contain_text("oma pelinsä")


def test_a_silent_link_is_given_up_for_a_new_one(visit):
    link = PoorLink()

    def install(page):
        page.clock.install()
        link.install(page)

    player = visit("practice", before=install)
    link.losing = "commands"
    player.tap(0)
    while not any(message["do"] == "catch_up" for message in link.lost):
        player.page.wait_for_timeout(20)
    link.losing = None
    player.page.clock.fast_forward(8000)
    player.expect_moves(1)
    assert player.stored_columns()[2][-1] == "6H"


def test_another_tab_shows_unanswered_moves_and_plays_on_from_them(visit):
    link = PoorLink()
    player = visit("practice", before=link.install)
    with player.page.context.new_page() as page:
        elsewhere = Player(page).open(player.page.url)
        link.losing = "commands"
        player.drag("0>2:1")
        expect(elsewhere.part("moves")).to_have_text("1")
        elsewhere.deal()
        columns = elsewhere.saved().columns()
    link.reconnect()
    player.expect_moves(2)
    assert player.columns() == columns == player.stored_columns()


def test_games_outlive_the_server_with_and_without_cookies(visit, site, urls, playwright, tmp_path):
    (tmp_path / "Default").mkdir()
    refuse_cookies = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(refuse_cookies))
    launch = playwright.chromium.launch_persistent_context
    with launch(tmp_path, executable_path=require(CHROMIUM), reduced_motion="reduce") as context:
        guest = Player(context.pages[0]).open(urls["practice"])
        regular = visit("practice")
        expect(guest.part("unsaved")).to_contain_text("ei tallennu")
        expect(regular.part("unsaved")).to_be_hidden()
        guest.turn_off_one_tap()
        for player in (guest, regular):
            player.drag("0>2:1")
            player.expect_moves(1)

        site.kill()
        try:
            for player in (guest, regular):
                expect(player.part("link")).to_have_text("Ei yhteyttä")
                player.drag("2>3:2")
        finally:
            site.start()

        for player in (guest, regular):
            player.expect_moves(2)
            expect(player.part("link")).to_be_empty()
            assert player.columns()[3][-3:] == ["8H", "7H", "6H"]
        regular.reload().expect_moves(2)

        guest.choose_game("2 maata", "Satunnainen")
        guest.press("Uusi peli")
        guest.part("give-up").locator('[data-action="giveUp"]').click()
        guest.page.wait_for_url(f"{site.url}/")
        expect(guest.saved().part("deal")).to_contain_text("2 maata")
