import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client import REGISTRY

from game.engine.deal import parse_deal
from game.engine.hints import hint
from game.engine.line import Line
from game.engine.moves import parse_route
from game.models import Daily, Deal, Difficulty, Shelf
from game.runtime.solvers import wake_hinter
from game.runtime.threads import in_sql
from game.services.advice import hints
from game.services.dailies import schedule
from game.services.deals import curation, expert_games
from game.solver.jobs import PlayedOut, PlayOut
from tests.support.banks import shelve
from tests.support.games import WIN
from tests.support.local import LocalClient

pytestmark = pytest.mark.parametrize("arrangement", ["embedded"])


def fallbacks():
    return REGISTRY.get_sample_value("spider_hints_total", {"source": "fallback"})


@pytest.fixture
async def hinter(settings, monkeypatch):
    settings.SOLVERS = 1
    # The expert may have to be compiled first.
    monkeypatch.setattr(hints, "EXPERT_SECONDS", 300)
    monkeypatch.setattr(hints, "_QUEUE_SECONDS", 300)
    yield wake_hinter()
    await wake_hinter().close()


async def test_following_hints_plays_the_experts_own_game_and_marks_nothing(hinter, player):
    own = await hinter.ask(PlayOut(WIN["deal"], ""), PlayedOut, wait=300, patience=300)
    ideas = []
    for move in own.route.split()[:40]:
        reply = await player.ask("hint")
        assert (reply["move"], reply["ideas"][0]["reason"]) == (move, reply["reason"])
        assert all(idea["plan"].split()[0] == idea["move"] for idea in reply["ideas"])
        assert len({idea["principle"] for idea in reply["ideas"]}) == len(reply["ideas"])
        ideas.append(len({idea["move"] for idea in reply["ideas"]}))
        await player.play([move])
    assert (max(ideas), player.game["hints"], player.game["assisted"]) == (3, 40, False)


async def test_a_contest_keeps_the_light_hint(hinter, store):
    [deal] = await in_sql(shelve, shelf="reserve")
    player = LocalClient()
    await player.open_daily()
    reply = await player.ask("hint")
    light = hint(Line.of(parse_deal(deal.cards)))
    assert [idea["move"] for idea in reply["ideas"]] == [str(light)]


async def test_the_light_hint_stands_in_while_the_expert_is_busy(hinter, player, monkeypatch):
    monkeypatch.setattr(hints, "EXPERT_SECONDS", 0.01)
    monkeypatch.setattr(hints, "_QUEUE_SECONDS", 0.05)
    before = fallbacks()
    async with hinter.borrow(300):
        reply = await player.ask("hint")
        await asyncio.gather(*hints._late)
    assert [idea["move"] for idea in reply["ideas"]] == [str(hint(player.seat.game.line))]
    assert fallbacks() == before + 1


async def test_while_others_wait_the_expert_gives_one_idea(hinter, player):
    other, before = await LocalClient().begin(), fallbacks()
    async with hinter.borrow(300):
        asking = [asyncio.create_task(each.ask("hint")) for each in (player, other)]
        while hinter.waiting < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    counts = sorted(len(reply["ideas"]) for reply in await asyncio.gather(*asking))
    assert (counts[0], counts[1] > 1, fallbacks()) == (1, True, before)


async def test_the_worker_has_the_expert_play_the_bank(hinter, store):
    [deal] = await in_sql(shelve, expert_won=None)
    await expert_games.play_waiting(hinter)
    await in_sql(deal.refresh_from_db)
    end = Line.of(parse_deal(deal.cards), parse_route(deal.expert_route))
    assert (deal.expert_won, end.ply > 20) == (end.position.won, True)


def test_a_stored_deal_that_the_expert_loses_is_easy_no_longer(db, arrangement):
    [won], [lost] = shelve(), shelve(expert_won=False)
    expert_games.regrade_lost()
    assert curation.set_grade([won.code, lost.code], Difficulty.EASY) == [won.code]
    grades = dict(Deal.objects.values_list("code", "difficulty"))
    assert grades == {won.code: "easy", lost.code: "medium"}


def test_dailies_are_deals_that_the_expert_wins_where_the_bank_allows(db, arrangement, settings):
    settings.BANK_SIZE = 3
    shelve(4, shelf="reserve", grade="medium", expert_won=False)
    [won] = shelve(shelf="reserve")
    schedule.draw_ahead()
    today = timezone.localdate()
    drawn = dict(Daily.objects.values_list("date", "deal"))
    assert (drawn[today], set(drawn)) == (won.code, {today, today + timedelta(days=1)})
    expert_games.make_room()
    assert Deal.objects.filter(shelf=Shelf.POOL).count() == 1
