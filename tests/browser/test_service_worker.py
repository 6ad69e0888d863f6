"""The site opens while its server is really stopped, and an open tab outlives an upgrade."""

import shutil
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.deals import DEALS
from tests.browser.player import Player
from tests.support.servers import CHROMIUM, Site, require, wait_until

ROOT = Path(__file__).parents[2]
SETTINGS = {"SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
APOLOGY = "Tämä sivu tarvitsee yhteyden"
TABLES = ["/", "/peli/abc/", "/paivan-jako/", "/paivan-jako/2027-01-31/4/", "/kisa/ABC/?a=1"]
TABLES += ["/1-maa/", "/4-maata/"]

_STORED = """async () => {
    const stored = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        const files = stored[name.split(".").at(-1)] = {};
        for (const request of await cache.keys())
            files[new URL(request.url).pathname] = await (await cache.match(request)).text();
    }
    return stored;
}"""


@pytest.fixture(scope="module")
def stoppable(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), "--no-worker", **SETTINGS) as site:
        site.deal = f"{site.url}/jako/{site.import_deal(DEALS['practice'])}/"
        yield site


@pytest.fixture
def server(stoppable):
    return stoppable if stoppable.process.poll() is None else stoppable.start()


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(service_workers="allow", reduced_motion="reduce") as context:
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda note: "Security Policy" in note.text and faults.append(note))
        context.set_default_timeout(20_000)
        yield context.new_page()
    assert faults == []


def install(page, url):
    page.goto(url)
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")


def release_of(page):
    return page.locator("html").get_attribute("data-release")


def expect_shell(page, url):
    page.goto(url)
    expect(page.locator("#peli[data-shell] .slot-column")).to_have_count(10)
    assert page.url == url


def test_the_table_and_the_guide_open_without_the_server(page, server):
    # Any route turns the browser's own cache off, so every file must come from the worker.
    page.route("**/no-such-request", lambda route: route.abort())
    install(page, f"{server.url}/tietosuoja/")
    server.kill()
    missing = []
    page.on("requestfailed", lambda request: missing.append(request.url))

    for url in [server.deal, *(server.url + path for path in TABLES)]:
        expect_shell(page, url)
    page.get_by_role("button", name="Valikko").click()
    page.get_by_role("link", name="Ohjeet", exact=True).click()
    expect(page.locator("#ohjeet")).to_be_in_viewport()
    expect(page.locator("#ohjeet")).to_contain_text("nostopak")
    assert [url for url in missing if "/static/" in url] == []

    page.get_by_role("link", name="Omat tilastot").last.click()
    expect(page.get_by_role("heading", name=APOLOGY)).to_be_visible()
    assert violations(page) == []
    page.get_by_role("link", name="Jatka peliäsi").click()
    expect(page.locator("#peli[data-shell]")).to_be_visible()

    expect_shell(page, server.deal)
    server.start()
    page.wait_for_selector("#peli:not([data-shell])")
    assert page.url == server.deal


def test_an_emptied_cache_is_refilled_by_the_next_visit(page, server):
    install(page, server.deal)
    whole = page.evaluate(_STORED)
    page.evaluate("caches.keys().then(names => Promise.all(names.map(n => caches.delete(n))))")
    page.goto(f"{server.url}/tietosuoja/")
    wait_until(lambda: page.evaluate(_STORED) == whole)
    server.kill()
    expect_shell(page, server.deal)


def test_a_change_of_language_that_fails_leaves_the_working_cache(page, server):
    install(page, server.deal)
    size = page.evaluate("navigator.storage.estimate().then(({usage}) => usage)")
    quota = {"origin": server.url, "quotaSize": size}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    outcome = page.evaluate(
        """async () => {
            const {installing} = await navigator.serviceWorker.register("/sv/sw.js", {scope: "/"});
            await new Promise(done => installing.onstatechange = done);
            return installing.state;
        }"""
    )
    assert outcome == "redundant"
    server.kill()
    expect_shell(page, server.deal)


def test_the_site_can_be_installed(playwright, server, tmp_path):
    # Chromium installs nothing from the private windows that other tests use.
    launch = playwright.chromium.launch_persistent_context
    with launch(tmp_path, executable_path=require(CHROMIUM)) as context:
        page = context.new_page()
        install(page, server.url)
        answer = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert answer["installabilityErrors"] == []


def test_nothing_personal_is_kept_and_the_admin_is_left_alone(page, server):
    install(page, server.deal)
    player = Player(page).saved()
    before = page.evaluate(_STORED)
    player.drag("0>2:1")
    player.expect_moves(1)
    for path in ("/omat-tilastot/", "/omat-tiedot/"):
        assert page.goto(server.url + path).ok
    with page.expect_download(), page.expect_response("**/lataa/") as download:
        page.locator('a[href$="/lataa/"]').click()
    assert not download.value.from_service_worker
    with page.expect_response("**/uusi-nimi/") as posted, page.expect_navigation():
        page.locator('form[action$="/uusi-nimi/"] button').click()
    assert not posted.value.from_service_worker
    page.goto(f"{server.url}/porukka/")
    page.get_by_role("button", name="Perusta porukka").click()
    page.wait_for_url("**/porukka/*/")
    assert not page.goto(f"{server.url}/admin/login/").from_service_worker

    assert page.evaluate(_STORED) == before
    [files] = before.values()
    pages = {path for path in files if not path.startswith("/static/")}
    assert pages == {"/ei-yhteytta/", "/ei-yhteytta/peli/", "/ei-yhteytta/pulmat/"}
    for secret in (player.token(), server.deal.split("/")[-2]):
        assert not any(secret in text for text in files.values())


class FailingProxy(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(500)

    def log_message(self, *details):
        pass


def test_the_worker_stands_in_for_a_hung_server_and_for_a_failing_proxy(page, server):
    install(page, f"{server.url}/tietosuoja/")
    assert page.goto(f"{server.url}/peli/abc/").status == 404
    server.process.send_signal(signal.SIGSTOP)
    try:
        expect_shell(page, server.deal)
        page.goto(f"{server.url}/omat-tilastot/")
        expect(page.get_by_role("heading", name=APOLOGY)).to_be_visible()
    finally:
        server.kill()

    with ThreadingHTTPServer(("127.0.0.1", server.port), FailingProxy) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            expect_shell(page, server.url + "/")
            assert page.goto(f"{server.url}/omat-tilastot/").status == 500
        finally:
            proxy.shutdown()


def test_an_open_tab_outlives_an_upgrade_and_older_releases_go(page, server, tmp_path):
    install(page, server.deal)
    player = Player(page).saved()
    player.drag("0>2:1")
    player.expect_moves(1)
    first = release_of(page)
    module = page.locator("script[type=module]").get_attribute("src")
    server.stop()

    for folder in ("spidersite", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "data" / "static").mkdir(parents=True)
    database = f"sqlite:///{server.env['SPIDER_DATA_DIR']}/db.sqlite3"
    copy = {"PYTHONPATH": str(tmp_path), "PYTHONSAFEPATH": "1", "DATABASE_URL": database}
    upgraded = Site(tmp_path / "data", "--no-worker", **SETTINGS, **copy)
    upgraded.port, upgraded.url = server.port, server.url
    other = page.context.new_page()

    def upgrade(file, addition, previous):
        path = tmp_path / file
        path.write_text(path.read_text() + addition)
        upgraded.start()
        other.goto(f"{server.url}/tietosuoja/")
        other.evaluate("navigator.serviceWorker.ready.then(worker => worker.update())")
        latest = release_of(other)
        wait_until(lambda: list(other.evaluate(_STORED)) == [previous, latest])
        return latest

    try:
        second = upgrade("static/js/main.js", "// Changed.\n", first)
        player.drag("2>3:2")
        player.expect_moves(2)
        assert release_of(page) == first
        upgraded.kill()
        assert page.evaluate("url => fetch(url, {cache: 'no-store'}).then(r => r.ok)", module)

        third = upgrade("templates/footer.html", "<hr>\n", second)
        upgraded.kill()
        expect_shell(other, server.url + "/")
        assert release_of(other) == third
    finally:
        upgraded.stop()
