"""Playing on while the server is away, as a new player would meet it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.support.servers import Site, wait_until

_STORED = "name => JSON.parse(localStorage.getItem(`spiderpasianssi.${name}`))"
_PLAY = """async moves => {
    const { session } = await import(document.querySelector('script[src*="js/main"]').src);
    for (const move of moves) session.ask({ do: "move", move });
}"""
_DEAL = """async () =>
    (await import(document.querySelector('script[src*="js/main"]').src)).session.game.deal"""
_FILL_STORAGE = """() => {
    localStorage.clear();
    for (let size = 2 ** 23, key = 0; size >= 1; key++)
        try { localStorage.setItem(key, "x".repeat(size)); } catch { size /= 2; }
}"""
# The server passes over the cookie of a socket that names a guest.
_THREE_SOCKETS_AS_A_GUEST = """
    window.sockets = 0;
    WebSocket = class extends WebSocket {
        constructor(url) { super(++sockets > 3 ? url : `${url}&guest=1.${"a".repeat(43)}`); }
    };"""
_IOS_APP = """
    navigator.standalone = true;
    navigator.share = async ({files}) => { window.shared = files[0]; };"""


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
        player.press("Voiko tämän vielä voittaa?")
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


def test_a_page_without_a_table_sends_a_win_that_waits_and_shows_it(arrive, stocked):
    player = arrive(stocked.url)
    page = player.page
    route = route_of(stocked, page.evaluate(_DEAL))
    page.context.set_offline(True)
    page.evaluate(_PLAY, route)
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(f"{stocked.url}/omat-tilastot/", wait_until="commit")
    expect(page.locator("main")).to_contain_text("Voitettu", timeout=20_000)


def test_a_dailys_page_comes_back_whole_in_the_middle_of_a_game(arrive, stocked):
    player = arrive(f"{stocked.url}/paivan-jako/1/", service_workers="allow")
    page = player.page
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    player.deal()
    player.expect_moves(1)
    stocked.kill()
    try:
        page.reload()
        page.wait_for_selector('#peli[data-shell][data-link="offline"]')
        player.deal()
    finally:
        stocked.start()
    expect(page.locator("#tulokset")).to_be_attached(timeout=20_000)
    player.expect_moves(2)


def test_a_move_that_full_storage_cannot_take_is_announced(arrive, stocked):
    player = arrive(stocked.url)
    player.page.context.set_offline(True)
    player.page.evaluate(_FILL_STORAGE)
    player.deal()
    expect(player.part("not-kept")).to_be_visible()
    player.page.context.set_offline(False)
    player.expect_moves(1)
    expect(player.part("not-kept")).to_be_hidden()


def test_sockets_that_come_without_the_cookie_change_nothing(arrive, stocked):
    player = arrive(stocked.url)
    player.deal()
    player.expect_moves(1)
    columns = player.columns()
    player.page.add_init_script(_THREE_SOCKETS_AS_A_GUEST)
    player.reload().expect_moves(1)
    assert player.page.evaluate("sockets") == 4
    assert player.columns() == columns
    expect(player.part("unsaved")).to_be_hidden()


def test_an_ios_app_offers_the_transfer_and_shares_the_download(arrive, stocked):
    player = arrive(stocked.url)
    page = player.page
    expect(player.part("transfer")).to_be_hidden()
    page.add_init_script(_IOS_APP)
    player.reload().press("Tuo pelit")
    expect(page.get_by_label("Siirtokoodi")).to_be_visible()
    expect(player.open(stocked.url).part("transfer")).to_be_visible()
    player.deal()
    expect(player.saved().part("transfer")).to_be_hidden()

    page.goto(f"{stocked.url}/omat-tiedot/")
    page.get_by_role("link", name="Lataa tietoni").click()
    shared = wait_until(lambda: page.evaluate("window.shared?.text()"))
    assert [game["moves"] for game in json.loads(shared)["games"]] == ["d"]


def test_another_device_hears_of_a_deletion_and_of_no_outage(arrive, stocked):
    player = arrive(stocked.url)
    other = arrive(stocked.url, storage_state={"cookies": player.page.context.cookies()})
    other.page.context.set_offline(True)
    expect(other.part("link")).to_have_text("Ei yhteyttä")
    player.page.goto(f"{stocked.url}/omat-tiedot/poista/")
    player.page.get_by_role("button", name="Poista pysyvästi").click()
    expect(player.page.get_by_role("heading", name="Tietosi on poistettu")).to_be_visible()
    other.page.context.set_offline(False)
    expect(other.part("erased")).to_be_visible(timeout=20_000)
    expect(other.part("link")).to_be_empty()


def test_after_a_restore_the_browser_sends_the_games_that_it_holds(arrive, tmp_path):
    with Site(tmp_path, "--no-worker", SPIDER_RATE_LIMITS="off", SPIDER_SOLVERS="0") as site:
        site.shell("from tests.support.banks import shelve; shelve(3)")
        player = arrive(site.url)
        page = player.page
        route = route_of(site, page.evaluate(_DEAL))
        page.evaluate(_PLAY, route[:1])
        player.expect_moves(1)
        assert site.run("backup", str(tmp_path / "backups")).returncode == 0
        page.evaluate(_PLAY, route[1:])
        player.expect_moves(len(route))
        # This deal is shuffled now, so the backup has neither it nor its game.
        player.open(f"{site.url}/2-maata/").deal()
        player.expect_moves(1)
        columns = player.columns()

        site.stop()
        [backup] = tmp_path.glob("backups/spider-*")
        done = site.run("restore", str(backup))
        assert done.returncode == 0, done.stderr
        site.start()

        def stored():
            games = page.request.get(f"{site.url}/omat-tiedot/lataa/").json()["games"]
            return sorted((game["status"], game["moves"]) for game in games)

        wait_until(lambda: stored() == [("playing", "d"), ("won", " ".join(route))], 30)
        assert player.reload().columns() == columns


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
