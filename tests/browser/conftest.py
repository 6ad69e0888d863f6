from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.deals import DEALS
from tests.browser.player import Player
from tests.support.servers import CHROMIUM, RedisServer, Site, require

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = playwright.chromium.launch(executable_path=require(CHROMIUM))
    # A service worker would hide requests from a test's routes. A test that wants one allows it.
    # A browser that prefers another language would be offered it on every page.
    usual = {"service_workers": "block", "locale": "fi-FI"}
    chromium.new_context = partial(chromium.new_context, **usual)
    chromium.new_page = partial(chromium.new_page, **usual)
    yield chromium
    chromium.close()


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), SPIDER_RATE_LIMITS="off") as server:
        yield server


@pytest.fixture(scope="session")
def urls(site):
    """The address of each deal of `DEALS`."""
    lines = "\n".join(f"{name}: {cards}" for name, cards in DEALS.items())
    done = site.run("import_deals", "-", stdin=lines)
    assert done.returncode == 0, done.stderr
    codes = map(str.split, done.stdout.splitlines())
    return {name: f"{site.url}/jako/{code}/" for name, code in codes}


@pytest.fixture(scope="session")
def tabs(browser):
    """A tab for each kind of device. Reusing them is several times quicker than opening more."""
    return {}


@pytest.fixture
def visit(browser, site, tabs, urls):
    """Seats a new player at a deal. Any script error or breach of the CSP fails the test."""
    faults, pages = [], []

    def note_error(error):
        faults.append(str(error))

    def note_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def seat(deal, *, phone=False, motion=False, before=None):
        device = PHONE if phone else LAPTOP
        # What `before` sets up cannot be taken off a tab again.
        page = None if before else tabs.get(phone)
        if page is None:
            page = browser.new_context(**device).new_page()
            if before:
                before(page)
            else:
                tabs[phone] = page
        pages.append(page)
        page.on("pageerror", note_error)
        page.on("console", note_message)
        page.set_default_timeout(10_000)
        page.set_viewport_size(device["viewport"])
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        return Player(page).open(urls[deal])

    yield seat
    for page in pages:
        if page in tabs.values():
            # A table that was still open could store its game again.
            page.goto(f"{site.url}/robots.txt")
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
            page.context.clear_cookies()
            page.remove_listener("pageerror", note_error)
            page.remove_listener("console", note_message)
        else:
            page.context.close()
    assert faults == []


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    """Two web processes that share Redis and a database."""
    folder = tmp_path_factory.mktemp("sites")
    with RedisServer(folder) as redis:
        env = {"REDIS_URL": redis.url, "SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
        with Site(folder, **env) as first, Site(folder, "--no-worker", **env) as second:
            first.shell("from tests.support.banks import shelve; shelve(2, shelf='reserve')")
            yield first, second


@pytest.fixture
def arrive(browser):
    contexts = []

    def open_page(url, **device):
        contexts.append(browser.new_context(reduced_motion="reduce", **device))
        return Player(contexts[-1].new_page()).open(url)

    yield open_page
    for context in contexts:
        context.close()
