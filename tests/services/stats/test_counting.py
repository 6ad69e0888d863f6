import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import DayFigures, DealFigures, Game, Heartbeat, Player
from game.runtime.threads import in_sql
from game.services.players import own_data
from game.services.stats import counting
from tests.support.banks import shelve
from tests.support.clients import Client
from tests.support.crowds import made_up_game
from tests.support.games import SHUTTLE, WIN, WIN_ROUTE
from tests.support.local import LocalClient
from tests.support.servers import Site, wait_until

READ = """
import json
from game.models import DayFigures, DealFigures
from game.services.stats import counting
counting.refresh()
deal, days = DealFigures.objects.values().get(), list(DayFigures.objects.values())
print(json.dumps([deal, days], default=str))
"""


def test_games_played_over_the_socket_give_the_figures_worked_out_by_hand(tmp_path):
    with Site(tmp_path, SPIDER_RATE_LIMITS="off") as site:
        code = site.import_deal(WIN["deal"])
        wins = []

        def sit():
            return Client(site, query=f"deal={code}")

        def win(client, detours):
            wins.append(client.play(WIN_ROUTE[:5] + SHUTTLE * detours + WIN_ROUTE[5:]))

        def give_up(client):
            assert client.ask("new", suits=1, difficulty="random")["type"] == "state"

        with sit() as plain:
            win(plain, 0)
        with sit() as hinted:
            hinted.ask("hint")
            hinted.play(["d"])
            hinted.ask("undo")
            win(hinted, 1)
        with sit() as coached:
            # The coach is busy until the solver has started.
            wait_until(lambda: coached.ask("coach")["type"] == "verdict", 240)
            win(coached, 4)
        with sit() as retrying:
            retrying.play(["d"])
            give_up(retrying)
            retrying.ask("new", deal=code)
            win(retrying, 9)
        with sit() as quitting:
            quitting.play(["d", "d"])
            quitting.ask("undo")
            give_up(quitting)
        with sit() as thinking:
            thinking.play(["d"])
        with sit() as onlooker:
            onlooker.ask("hint")
        deal, days = json.loads(site.shell(READ))

    # The middle two wins made one and four detours of two moves, at a point a move.
    moves = len(WIN_ROUTE) + 5
    times = sorted(game["clock"]["ms"] for game in wins)
    assert deal.pop("due_at") > deal.pop("last_played_at")
    assert deal == {
        "deal_id": code,
        "players": 6,
        "attempts": 7,
        "wins": 4,
        "first_try_wins": 2,
        "abandoned": 2,
        "still_open": 1,
        "win_rate": 4 / 7,
        "win_rate_low": pytest.approx(0.2505, abs=1e-4),
        "win_rate_high": pytest.approx(0.8418, abs=1e-4),
        "median_score": 500 + 8 * 100 - moves,
        "median_moves": moves,
        "median_ms": (times[1] + times[2]) / 2,
        "undo_share": 2 / 7,
        "hint_share": 1 / 7,
    }
    assert {day["suits"] for day in days} == {1}
    assert [sum(day[name] for day in days) for name in ("games", "wins")] == [7, 4]


def counts(*names):
    counting.refresh()
    return DealFigures.objects.values_list(*names).get()


@pytest.fixture
def game(db, time):
    [deal] = shelve()
    game = made_up_game("a", deal=deal, player=Player.objects.create(key="a"), status="playing")
    game.save()
    return game


def test_a_game_is_abandoned_after_15_minutes_and_open_again_when_played(game, time):
    assert counts("still_open", "abandoned") == (1, 0)
    time.shift(timedelta(minutes=15, seconds=-1))
    assert counts("still_open", "abandoned") == (1, 0)
    time.shift(1)
    assert counts("still_open", "abandoned") == (0, 1)
    assert Game.objects.filter(counting.abandoned()).count() == 1
    Game.objects.update(played_at=timezone.now(), revision=1, counted=False)
    assert counts("still_open", "abandoned") == (1, 0)


def test_a_win_belongs_to_the_day_in_helsinki_when_its_game_began(game, time):
    time.shift(timedelta(hours=12))
    made_up_game("b", deal=game.deal).save()
    counting.refresh()
    Game.objects.filter(id="a").update(status="won", played_at=timezone.now(), counted=False)
    counting.refresh()
    days = DayFigures.objects.order_by("date").values_list("date__day", "games", "wins")
    assert list(days) == [(15, 1, 1), (16, 1, 1)]


def test_a_round_that_fails_loses_nothing(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(counting, "count_deals", lambda codes: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            counting.refresh()
    assert not Heartbeat.objects.exists()
    assert counts("attempts") == (1,)
    assert Game.objects.get().counted


def test_a_win_during_a_round_is_counted_in_the_next(game, monkeypatch):
    def win(day):
        Game.objects.update(status="won", revision=1, counted=False)

    with monkeypatch.context() as patch:
        patch.setattr(counting, "count_day", win)
        assert counts("wins") == (0,)
    assert counts("wins") == (1,)


async def test_forgotten_players_are_still_counted_once_each(store, time):
    retrying, thinking = await LocalClient().begin(), await LocalClient().begin()
    await retrying.play(["d"])
    time.shift(60)
    await retrying.ask("new", deal=retrying.game["deal"])
    await retrying.play(WIN_ROUTE)
    await thinking.play(["d"])
    await store.checkpoint()
    names = ("players", "attempts", "wins", "first_try_wins", "still_open", "abandoned")
    assert await in_sql(counts, *names) == (2, 3, 1, 0, 2, 0)
    for sitter in (retrying, thinking):
        await in_sql(own_data.forget, sitter.key)
    assert await in_sql(counts, *names) == (2, 3, 1, 0, 0, 2)
