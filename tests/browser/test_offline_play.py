"""Playing on while the server is away, as a new player would meet it."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.support.servers import Site, wait_until

_STORED = "name => JSON.parse(localStorage.getItem(`spiderpasianssi.${name}`))"
_PLAY = """async moves => {
    const { session } = await import(document.querySelector('script[src*="js/main"]').src);
    for (const move of moves) session.ask({ do: "move", move });
}"""


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    env = {"SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
    with Site(tmp_path_factory.mktemp("site"), **env) as site:
        site.shell("from tests.support.banks import shelve; shelve(8); shelve(3, shelf='reserve')")
        yield site


def route_of(site, code):
    return site.shell(f"print(Deal.objects.get(code='{code}').route)").split()


def test_with_the_server_stopped_a_game_is_won_and_another_begun(arrive, stocked):
    player = arrive(stocked.url, service_workers="allow")
    page = player.page
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    spare = wait_until(lambda: page.evaluate(_STORED, "spares.1"))[0]["deal"]
    *route, last = route_of(stocked, spare)
    stocked.kill()
    try:
        page.reload()
        expect(player.part("link")).to_have_text("Ei yhteyttä")
        player.press("Uusi peli")
        player.press("Vihje")
        expect(player.part("sentence")).to_contain_text("Vihje: ")
        player.press("Valmentaja")
        expect(player.part("sentence")).to_contain_text("tarvitsee yhteyden")
        player.choose_options(groups={"Kortin koko": "Suuri"})
        page.evaluate(_PLAY, route)
        page.reload()
        expect(player.part("moves")).to_have_text(str(len(route)))
        player.drag(last)
        expect(player.part("win")).to_contain_text("tallessa tällä laitteella")
        player.part("win").get_by_role("button", name="Uusi peli").click()
        player.deal()
        assert None not in [column[-1] for column in player.columns()]
    finally:
        stocked.start()
    player.expect_moves(1)
    page.goto(f"{stocked.url}/omat-tilastot/")
    expect(page.locator("main")).to_contain_text("Voitettu")
    expect(page.locator("main")).to_contain_text("Kesken")


def test_a_dailys_card_waits_for_the_connection_and_says_so(arrive, stocked):
    player = arrive(f"{stocked.url}/paivan-jako/1/")
    player.page.context.set_offline(True)
    player.deal()
    expect(player.page.locator(".card.awaited")).to_have_count(10)
    expect(player.part("sentence")).to_contain_text("odottaa yhteyttä")
    player.page.context.set_offline(False)
    player.expect_moves(1)
    expect(player.page.locator(".card.awaited")).to_have_count(0)
    expect(player.part("sentence")).to_be_empty()


def test_a_button_pressed_before_its_code_has_come_works_once_it_can(browser, stocked):
    with browser.new_context() as context:
        context.route("**/options-dialog*", lambda route: route.abort())
        player = Player(context.new_page()).open(stocked.url)
        player.press("Vaihtoehdot")
        context.unroute("**/options-dialog*")
        expect(player.part("options")).to_be_visible(timeout=20_000)


def test_deleting_ones_data_stops_the_other_tab_and_clears_the_browser(arrive, stocked):
    player = arrive(stocked.url)
    player.deal()
    player.expect_moves(1)
    token, other = player.token(), player.page.context.new_page()
    other.goto(f"{stocked.url}/omat-tiedot/poista/")
    other.get_by_role("button", name="Poista pysyvästi").click()
    expect(player.part("erased")).to_be_visible()
    expect(player.part("unsaved")).to_be_hidden()
    assert other.evaluate("Object.keys(localStorage)") == []
    player.page.get_by_role("link", name="Aloita uutena pelaajana").click()
    player.page.wait_for_selector("#peli:not([data-erased])")
    player.expect_moves(0)
    assert player.token() != token
