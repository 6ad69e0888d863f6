"""Choosing a language at the table, with and without a connection."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.deals import DEALS
from tests.browser.player import Player
from tests.support.servers import Site, wait_until

_KEEPS = """script => {
    const worker = navigator.serviceWorker.controller;
    return worker?.state === "activated" && new URL(worker.scriptURL).pathname === script;
}"""
_REGISTERED = """async () => {
    await new Promise(done => setTimeout(done, 500));
    const {installing, waiting, active} = await navigator.serviceWorker.getRegistration();
    return [installing, waiting, active].flatMap(worker => worker?.scriptURL ?? []);
}"""


def test_a_chosen_language_keeps_the_game_is_remembered_and_works_offline(browser, tmp_path):
    site = Site(tmp_path, "--no-worker", SPIDER_RATE_LIMITS="off", SPIDER_SOLVERS="0")
    swede = {"locale": "sv-FI", "service_workers": "allow", "reduced_motion": "reduce"}
    with site, browser.new_context(**swede) as context:
        deal, page = f"/jako/{site.import_deal(DEALS['practice'])}/", context.new_page()
        player = Player(page).open(site.url + deal)
        wait_until(lambda: page.evaluate(_KEEPS, "/sw.js"))
        player.drag("0>2:1")
        columns = player.columns()

        page.get_by_role("link", name="Spela på svenska").click()
        page.wait_for_url(f"{site.url}/sv{deal}")
        player.expect_moves(1)
        assert player.columns() == columns
        expect(page.locator(".language-offer")).to_have_count(0)
        # Chromium may wait 30 s for the old worker, and a debugger stalls a page opened meanwhile.
        wait_until(lambda: page.evaluate(_KEEPS, "/sv/sw.js"), 60)
        # A friend's link in another language does not change the one that is kept.
        player.open(f"{site.url}/en{deal}")
        assert page.evaluate(_REGISTERED) == [f"{site.url}/sv/sw.js"]
        player.open(site.url + deal)
        assert page.url == f"{site.url}/sv{deal}"

        site.kill()
        page.reload()
        page.wait_for_selector('#peli[data-shell][data-link="offline"]')
        player.drag("2>3:2")
        player.press("Meny")
        assert violations(page) == []
        page.get_by_role("link", name="English").click()
        expect(player.part("sentence")).to_contain_text("när anslutningen är tillbaka")
        player.press("Meny")
        page.get_by_role("link", name="Min statistik").first.click()
        page.get_by_role("link", name="Fortsätt ditt spel").click()
        expect(player.part("moves")).to_have_text("2")

        site.start()
        player.saved().press("Meny")
        page.get_by_role("link", name="English").click()
        page.wait_for_url(f"{site.url}/en/")
        player.expect_moves(2)
        expect(player.button("Undo")).to_be_visible()
