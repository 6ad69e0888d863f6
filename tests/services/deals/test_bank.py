import pytest

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route
from game.engine.states import Verdict
from game.models import Deal
from game.runtime.solvers import SolverPool
from game.runtime.threads import in_sql
from game.services.deals import bank
from game.solver.grading import ease_of, grade_of
from game.solver.jobs import Appraised
from tests.support.banks import shelve
from tests.support.games import WIN
from tests.support.local import LocalClient

EASY = {"suits": 1, "difficulty": "easy"}


async def test_a_newcomer_gets_one_suit_verified_and_easy(store):
    await in_sql(shelve, grade="hard")
    [deal] = await in_sql(shelve)
    game = await LocalClient().reconnect()
    assert (game["deal"], game["difficulty"], game["verified"]) == (deal.code, "easy", True)
    assert game["par"] == WIN["end"]["score"]
    assert deal.route[:17] not in str(game)


async def test_an_empty_bank_says_so_and_costs_the_player_nothing(store):
    player = LocalClient()
    game = await player.reconnect()
    assert (game["difficulty"], game["verified"], game["par"]) == ("random", False, None)
    reply = await player.ask("new", **EASY)
    assert (reply["code"], reply["reason"]) == ("unavailable", "bank_empty")
    assert (await player.play(["d"]))["id"] == game["id"]


async def test_players_share_deals_but_nobody_gets_one_twice(player):
    deals = await in_sql(shelve, 3)
    had = [(await player.ask("new", **EASY))["game"]["deal"] for _ in deals]
    assert sorted(had) == sorted(deal.code for deal in deals)
    assert (await player.ask("new", **EASY))["reason"] == "bank_empty"
    await in_sql(shelve)
    assert (await LocalClient().reconnect())["deal"] in had


async def test_a_fresh_deal_is_opened_when_the_last_has_had_its_players(store, monkeypatch):
    monkeypatch.setattr(bank, "PLAYERS_A_DEAL", 2)
    await in_sql(shelve, 2)
    first, second, third, fourth, fifth = [
        (await LocalClient().reconnect())["deal"] for _ in range(5)
    ]
    assert first == second != third == fourth
    assert fifth in (first, third)


async def test_the_reserve_is_neither_dealt_nor_reached_by_its_code(player):
    [deal] = await in_sql(shelve, shelf="reserve")
    assert (await player.ask("new", **EASY))["reason"] == "bank_empty"
    assert (await player.ask("new", deal=deal.code))["code"] == "not_found"


def test_a_route_that_does_not_win_verifies_nothing(db):
    with pytest.raises(ValueError, match="does not win"):
        bank.store_verified(Deal(cards=WIN["deal"]), Appraised(1, "easy", Verdict.WINNABLE, "d"))
    assert not Deal.objects.exists()


async def test_restocking_fills_every_shelf_and_replaces_what_is_drawn(transactional_db, settings):
    settings.BANK_SIZE = 1
    solvers = SolverPool(1)
    await bank.restock(solvers)
    await in_sql(bank.draw, "somebody", 4, "hard")
    await bank.restock(solvers)
    await solvers.close()
    assert list((await in_sql(bank.stock)).values()) == [1] * 18
    deals = await in_sql(lambda: list(Deal.objects.all()))
    assert len(deals) == 19
    for deal in deals:
        end = Line.of(parse_deal(deal.cards), parse_route(deal.route)).position
        assert (end.won, end.score) == (True, deal.par)
    assert deal.difficulty == grade_of(deal.suits, ease_of(parse_deal(deal.cards)))
