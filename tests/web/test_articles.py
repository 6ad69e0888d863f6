"""The articles quote the benchmarks, and their tables leave the player's own game alone."""

import re

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from game.engine.moves import format_route
from game.models import Game
from game.runtime.threads import in_sql
from game.services.players import history
from game.web import facts
from game.web.worked_positions import positions
from tests.support.crowds import crowded_daily
from tests.support.local import LocalClient
from tests.support.texts import ROOT

LANGUAGES = list(dict(settings.LANGUAGES))


def rows(document, heading):
    """The cells of the tables under a heading."""
    section = (ROOT / "docs" / document).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = (line for line in section.splitlines() if line.startswith("| "))
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def figure(cell):
    return float(re.match(r"[\d,.]+", cell)[0].replace(",", ""))


@pytest.mark.parametrize(("place", "suits"), [(0, 4), (1, 2), (2, 1)])
def test_the_facts_are_the_documented_measurements(place, suits):
    solver = {name: cells[place] for name, *cells in rows("measurements.md", "The solver")}
    expert = {name: cells[place] for name, *cells in rows("measurements.md", "The expert")}
    assert solver[""] == expert[""] == ("1 suit" if suits == 1 else f"{suits} suits")
    grades = {
        player: list(map(figure, cells))
        for of, player, _, *cells in rows("measurements.md", "Grades")
        if of == str(suits)
    }
    assert facts.VARIANTS[suits] == facts.Variant(
        suits=suits,
        solver_wins=figure(solver["Won within 10 s"]),
        expert_wins=round(figure(expert["Won at standard effort"]) / 100 * facts.DEALS),
        hasty_wins=round(figure(expert["Won at quick effort"]) / 100 * facts.DEALS),
        solver_moves=figure(solver["Median route after `--shortest --seconds 1`, deals 1–100"]),
        expert_moves=figure(expert["Mean moves of a standard win"]),
        grades=tuple(
            zip(("easy", "medium", "hard"), grades["Beginner"], grades["Planner"], strict=True)
        ),
    )


def test_what_the_articles_say_in_words_follows_from_the_facts():
    one, two, four = facts.VARIANTS.values()
    assert [facts.DEALS - each.solver_wins for each in (one, two, four)] == [0, 0, 1]
    assert one.grades[-1].light_hint > one.grades[0].beginner
    assert round(two.expert_percent / 20) == 4
    assert round(two.grades[0].light_hint / two.grades[-1].light_hint) == 3
    assert four.expert_moves > 2 * one.expert_moves
    assert four.grades[0].beginner < 44 / 2


def test_the_positions_results_are_the_documented_ones():
    documented = [list(map(figure, row)) for row in rows("measurements.md", "Worked positions")[1:]]
    assert documented == [
        [each.line.deal.suits, each.reshuffles, each.tempting_wins, each.better_wins]
        for each in positions()
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_quotes_the_same_facts_and_columns(language):
    def quoted(code):
        sources = {path.name: path.read_text() for path in ROOT.glob(f"templates/guide/{code}/*")}
        cards = re.search('id="tilanne-1".*', sources["strategy.html"], re.S)[0]
        tags = {name: re.findall("{{.*?}}|{%.*?%}", text) for name, text in sources.items()}
        return tags, re.findall(r"\d+", cards)

    assert quoted(language) == quoted("fi")


@pytest.mark.django_db
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_suits_page_has_its_table_and_not_the_front_pages_guide(client, language):
    for suits, variant in facts.VARIANTS.items():
        with translation.override(language):
            address = reverse(variant.page)
        # The service worker and the scripts know the page by this shape.
        assert re.fullmatch(rf"(/{language})?/{suits}-[a-z]+/", address)
        page = client.get(address).text
        assert f'data-socket-query="suits={suits}"' in page
        assert f"<td>{variant.expert_wins} / " in page
        assert 'id="siirrot"' not in page


def test_another_languages_word_leads_to_the_suits_page(client, db):
    assert client.get("/en/2-maata/").url == "/en/2-suits/"
    chosen = client.get("/2-suits/?kieli=sv", follow=True, headers={"Accept": "text/html"})
    assert chosen.request["PATH_INFO"] == "/sv/2-farger/"
    assert client.get("/3-maata/").status_code == 404


def test_the_dailys_page_keeps_its_address_over_midnight(client, db, time):
    crowded_daily(3)
    assert client.get("/paivan-pasianssi/").text.count("3 voittajaa") == 1
    time.shift(24 * 3600)
    page = client.get("/paivan-pasianssi/").text
    assert "Pelaa tänään 16.1." in page
    assert "3 voittajaa" not in page


async def test_looking_at_other_suits_leaves_the_game_in_progress(player):
    own = await player.play(["d"])
    other = await player.reconnect(suits=4)
    assert (other["suits"], other["ply"]) == (4, 0)
    assert (await player.reconnect(suits=4))["id"] == other["id"]
    assert (await player.reconnect(kind="casual"))["id"] == own["id"]

    await player.reconnect(suits=4)
    await player.play(["d"])
    await player.ask("new", suits=4, difficulty="random")
    back = await player.reconnect(suits=1)
    assert (back["id"], back["ply"], back["status"]) == (own["id"], 1, "playing")


async def test_a_position_is_played_beside_the_players_own_game(player, store):
    own = await player.play(["d"])
    browser = player.browser()
    first, second = [(await browser.post("/strategia/1/")).url for _ in range(2)]
    assert first == second
    worked = positions()[0]
    game = await player.reconnect(game=first.split("/")[2])
    assert [column["cards"] for column in game["columns"]] == [
        [card.name for card in column.cards] for column in worked.line.position.columns
    ]
    route = format_route(worked.win).split()
    await player.play(route[:1])
    for wish in ({"kind": "casual"}, {"suits": 1}):
        assert (await player.reconnect(**wish))["id"] == own["id"]

    await player.reconnect(game=game["id"])
    assert (await player.play(route[1:]))["status"] == "won"
    await store.checkpoint()
    one, *_ = await in_sql(history.figures, player.key)
    assert (one.played, one.won, one.assisted_wins) == (1, 0, 0)
    assert (await browser.get(f"{first}tulos/")).status_code == 200
    assert (await browser.post("/strategia/1/")).url != first


async def test_only_a_post_for_one_of_the_three_begins_a_game(store):
    browser = LocalClient().browser()
    assert (await browser.get("/strategia/1/")).status_code == 200
    assert [(await browser.post(f"/strategia/{n}/")).status_code for n in (0, 4)] == [404, 404]
    assert await in_sql(Game.objects.count) == 0
    assert (await browser.post("/sv/strategia/3/")).url.startswith("/sv/peli/")
