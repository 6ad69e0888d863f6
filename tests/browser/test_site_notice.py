from playwright.sync_api import expect

from benchmarks.browser import _LAYOUT_SHIFTS, new_tab
from benchmarks.proxy import Proxy
from tests.browser.player import Player

POST = """
from datetime import timedelta
from django.utils import timezone
from game.models import Notice
Notice.objects.create(text="<i>Huolto</i> illalla. " * 8, ends_at=timezone.now() + timedelta(1))
"""
COVERED = """notice => [...document.querySelectorAll("#peli .card")].filter(
    card => card.getBoundingClientRect().bottom > notice.getBoundingClientRect().top).length"""


def test_a_notice_shifts_nothing_covers_no_card_and_stays_closed(browser, site):
    site.shell(POST)
    try:
        with Proxy(site.port, 60) as proxy, new_tab(browser, "phone") as page:
            player = Player(page).open(proxy.url)
            notice = player.part("site-notice")
            expect(notice).to_be_visible()
            expect(notice).to_contain_text("<i>Huolto</i>")
            assert page.evaluate(_LAYOUT_SHIFTS) == []
            # So low that the columns would reach the notice.
            page.set_viewport_size({"width": 1180, "height": 520})
            player.skip_ahead(["d"] * 5)
            expect(notice).to_be_visible()
            page.wait_for_function(
                f"notice => ({COVERED})(notice) === 0", arg=notice.element_handle()
            )
            notice.get_by_role("button").click()
            player.reload()
            page.wait_for_selector(".today[data-state]")
            expect(notice).to_be_hidden()
    finally:
        site.shell("from game.models import Notice; Notice.objects.all().delete()")
