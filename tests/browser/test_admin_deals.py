import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.conftest import LAPTOP, PHONE

FILL = """
from django.contrib.auth.models import User
from game.engine.deal import shuffled
from game.engine.moves import pack, parse_route
from game.services.deals import lookup
from tests.support.banks import shelve
from tests.support.crowds import made_up_game

User.objects.create_superuser("jakaja", password="pitkä salasana")
lookup.store_all(shuffled(4) for _ in range(600))
[deal] = shelve(shelf="none")
moves = "".join(map(pack, parse_route(deal.route)))
made_up_game("a" * 12, deal=deal, moves=moves, ply=7, status="given_up").save()
print(deal.code)
"""


@pytest.fixture(scope="module")
def deal_url(site):
    return f"/admin/game/deal/{site.shell(FILL).strip()}/change/"


@pytest.fixture(scope="module")
def moderated(browser, site, deal_url):
    """A moderator's tab. A script error or a breach of the CSP is a failure."""
    with browser.new_context(**LAPTOP, base_url=site.url, reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Security" in said.text and faults.append(said.text))
        page.goto("/admin/game/deal/")
        page.fill("[name=username]", "jakaja")
        page.fill("[name=password]", "pitkä salasana")
        page.click("[type=submit]")
        page.wait_for_url("**/admin/game/deal/")
        yield page
    assert faults == []


def test_the_route_and_a_players_game_are_stepped_through(moderated, deal_url):
    page = moderated
    page.goto(deal_url)
    expect(page.locator(".replay .card").first).to_be_visible()
    page.get_by_role("slider").press("End")
    expect(page.locator("[data-part=caption]")).to_contain_text(re.compile(r"(\d+)/\1\b"))
    page.get_by_role("link", name="Katso peli").click()
    expect(page.locator("[data-part=caption]")).to_contain_text("0/7")
    page.get_by_role("button", name="Seuraava").click()
    expect(page.get_by_role("slider")).to_have_value("1")


def test_a_download_of_several_chunks_arrives_whole(moderated):
    moderated.goto("/admin/game/deal/?suits=4")
    with moderated.expect_download() as download:
        moderated.get_by_role("link", name="Lataa taulukkona").click()
    assert len(download.value.path().read_text(encoding="utf-8-sig").splitlines()) > 600


def test_no_page_is_wider_than_a_phone(moderated, deal_url):
    page = moderated
    page.set_viewport_size(PHONE["viewport"])
    for url in ("/admin/game/deal/", deal_url, "/admin/game/deal/add/", "/admin/game/game/"):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), url
    page.set_viewport_size(LAPTOP["viewport"])


def test_the_dashboard_fits_a_phone_whatever_it_holds(moderated):
    page = moderated
    page.set_viewport_size(PHONE["viewport"])
    page.goto("/admin/")
    page.evaluate("""() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        const table = `<table><tr>${"<td>123456</td>".repeat(30)}</tr></table>`;
        const panel = `<div class="panels"><div class="panel">${table}</div></div>`;
        const blocks = `<section>${table}</section><section>${panel}</section><p>${"x".repeat(99)}`;
        document.querySelector("#content > section").insertAdjacentHTML("afterend", blocks);
    }""")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.set_viewport_size(LAPTOP["viewport"])


@pytest.mark.parametrize("path", ["", "game/deal/?suits=1&o=1", "game/dailyresult/", None])
def test_each_kind_of_page_passes_axe(moderated, deal_url, path):
    moderated.goto(deal_url if path is None else f"/admin/{path}")
    assert violations(moderated) == []
