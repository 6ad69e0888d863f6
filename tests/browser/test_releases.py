"""A browser that last ran a release's client keeps its player, options and unsent moves."""

import json

import pytest

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route
from game.engine.view import snapshot
from tests.browser.player import Player
from tests.releases.folders import RELEASES
from tests.releases.stores import restored_site

_READ_OPTIONS = "inputs => inputs.map(({name, value, checked}) => [`${name}=${value}`, checked])"


def columns_after(cards, route):
    table = snapshot(Line.of(parse_deal(cards), parse_route(route)).position)
    return [[None] * column["hidden"] + list(column["cards"]) for column in table["columns"]]


def options_shown(player):
    player.open_options()
    return dict(player.part("options").locator("input").evaluate_all(_READ_OPTIONS))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_what_a_release_left_in_the_browser_is_taken_up(browser, release, tmp_path):
    left = json.loads((release / "embedded" / "browser.json").read_text())
    columns = columns_after(left["cards"], left["route"])
    with restored_site(release / "embedded", tmp_path) as site:
        state = {"cookies": left["cookies"], "origins": [left["storage"] | {"origin": site.url}]}
        with browser.new_context(storage_state=state, reduced_motion="reduce") as context:
            player = Player(context.new_page())
            # The second visit finds what the first made of the old storage.
            for _ in range(2):
                player.open(site.url).expect_moves(len(left["route"].split()))
                assert player.saved().columns() == columns
                assert player.stored_columns() == columns
                assert options_shown(player).items() >= left["options"].items()
