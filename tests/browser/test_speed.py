"""The parts of the browser benchmark that do not depend on the machine's speed."""

from urllib.parse import urlsplit

import pytest

from benchmarks.browser import (
    DEVICES,
    TEN_MOVES,
    TRANSLATED,
    new_tab,
    play_ten_quick_moves,
    visit_front_page,
)
from benchmarks.proxy import Proxy


@pytest.mark.parametrize(
    ("device", "path"), [*((each, "/") for each in DEVICES), *(("phone", p) for p in TRANSLATED)]
)
def test_a_first_visit_is_light_and_nothing_shifts(browser, site, device, path):
    # The delay lets the page be painted before its game arrives.
    with Proxy(site.port, 60) as proxy, new_tab(browser, device) as page:
        first = visit_front_page(page, proxy, path)
    assert 20_000 < first.bytes_to_play < 90_000
    assert first.shifts == []


def test_ten_quick_moves_on_a_slow_line_land_in_order(browser, site, urls):
    with Proxy(site.port) as proxy, new_tab(browser) as page:
        player, accepted = play_ten_quick_moves(page, proxy, urlsplit(urls["practice"]).path)
        assert accepted == TEN_MOVES
        player.expect_moves(10)
        assert player.columns() == player.stored_columns()
        assert player.columns()[4][-5:] == ["9S", "8H", "7H", "6H", "5D"]
