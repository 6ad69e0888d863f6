import asyncio

import pytest

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route
from game.runtime import limits
from game.runtime.solvers import wake
from game.runtime.threads import in_sql
from game.services.advice import coach
from tests.support.banks import shelve
from tests.support.games import LOST, WIN, WIN_ROUTE
from tests.support.local import LocalClient


@pytest.fixture(autouse=True)
async def solvers(settings, monkeypatch):
    settings.SOLVERS = 1
    # The solver may have to be compiled first.
    monkeypatch.setattr(coach, "WAIT_SECONDS", 300)
    yield
    await wake().close()


@pytest.fixture
async def verified(store):
    """A player on a verified deal, where the coach needs no search."""
    await in_sql(shelve)
    player = LocalClient()
    await player.reconnect()
    return player


async def test_following_the_coach_move_by_move_wins_by_one_route(player):
    await player.play(["d"])
    route = (await player.ask("coach"))["route"].split()
    for done, move in enumerate(route):
        reply = await player.ask("coach")
        assert (reply["version"], reply["route"].split()) == (done + 1, route[done:])
        await player.play([move])
    assert (player.game["status"], (await player.row()).assisted) == ("won", True)


async def test_a_lost_game_is_traced_back_to_the_move_that_lost_it(store):
    player = await LocalClient().begin(LOST["deal"])
    await player.play(LOST["moves"].split())
    assert await player.ask("coach") == {"type": "verdict", "version": 5, "verdict": "lost"}
    point = await player.ask("retrace")
    assert point["move"] == "d"
    assert Line.of(
        parse_deal(LOST["deal"]), parse_route("d " * point["ply"] + point["route"])
    ).position.won
    await player.ask("goto", ply=point["ply"])
    assert (await player.ask("coach"))["route"] == point["route"]


async def test_a_verified_opening_says_yes_even_without_a_solver(verified, settings):
    settings.SOLVERS = 0
    reply = await verified.ask("coach")
    assert (await verified.play(reply["route"].split()))["score"] == verified.game["par"]


async def test_asking_marks_the_players_games_on_that_deal_before_the_answer(verified, store):
    first = await verified.play(["d"])
    await verified.ask("new", deal=first["deal"])
    await verified.ask("coach")
    assert (await verified.row()).assisted
    await store.checkpoint()
    assert (await verified.ask("sync", game=first["id"]))["game"]["assisted"]
    assert (await verified.ask("new", deal=first["deal"]))["game"]["assisted"]
    assert not (await verified.ask("new", suits=1))["game"]["assisted"]
    assert not (await LocalClient().reconnect())["assisted"]


async def test_gathering_is_offered_as_scored_moves_and_is_no_assistance(player):
    await player.play(WIN_ROUTE[:5])
    assert (await player.ask("outlook"))["finish"] is None
    await player.play(WIN_ROUTE[5:-2])
    finish = (await player.ask("outlook"))["finish"].split()
    game = await player.play(finish)
    assert (game["status"], game["score"], game["assisted"]) == ("won", WIN["end"]["score"], False)


async def test_a_player_has_one_search_and_the_queue_is_bounded(player, monkeypatch):
    monkeypatch.setattr(coach, "SEARCHES_A_SOLVER", 2)
    second_tab = LocalClient(player.token)
    await second_tab.reconnect()
    others = [await LocalClient().begin() for _ in range(2)]
    # Holding the only solver makes everyone queue.
    pool = wake()
    solver = await pool._take(300)
    queued = [asyncio.create_task(asker.ask("coach")) for asker in (player, others[0])]
    while coach._searching.held_here < 2:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    refused = [await asker.ask("coach") for asker in (second_tab, others[1])]
    assert [reply["code"] for reply in refused] == ["busy", "busy"]
    assert refused[0]["message"] != refused[1]["message"]
    assert not (await others[1].ask("sync"))["game"]["assisted"]
    assert limits.limiter().get_window_stats(limits.SEARCHES, limits.disguise("")).remaining == 3000
    pool._idle.put_nowait(solver)
    assert [reply["verdict"] for reply in await asyncio.gather(*queued)] == ["winnable"] * 2


async def test_a_crashed_solver_is_replaced_and_play_goes_on(player):
    pool = wake()
    solver = await pool._take(300)
    pool._idle.put_nowait(solver)
    # An unreadable job makes it crash as the real one arrives.
    solver.stdin.write(b"nonsense\n")
    first = await player.ask("coach")
    assert await solver.wait() != 0
    assert first["verdict"] in ("unknown", "winnable")
    await player.play(["d"])
    assert (await player.ask("coach"))["verdict"] == "winnable"
