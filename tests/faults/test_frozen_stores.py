"""A store that keeps its connections open and answers nothing."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.faults.production import frozen
from tests.faults.visits import PATIENCE, requested, statuses, visit
from tests.support.clients import Client
from tests.support.games import WIN_ROUTE
from tests.support.servers import wait_until


@pytest.fixture
def leader(production):
    """One move from winning the daily, whose result must be stored once."""
    with Client(production.site, query="daily=1") as player:
        *opening, player.last_move = production.facts["daily_route"].split()
        player.play(opening)
        player.patience = PATIENCE
        yield player


def crowd_of(production, size, pages):
    paths = ["/healthz", *pages] * size
    return requested(production.site, paths[:size], production.cookie, patience=PATIENCE)


def expect_recovery_and_one_win(production, leader):
    race = f"/kisa/{production.races['running']}/"
    wait_until(lambda: visit(production.site, "/healthz").status == 200, 20)
    assert visit(production.site, race).status == 200
    version = leader.game["version"]
    for _ in range(2):
        # `stale` if it was stored already.
        reply = leader.ask("move", move=leader.last_move, version=version)
        assert reply.get("code", "stale") == "stale", reply
        assert (leader.game["status"], leader.game["version"]) == ("won", version + 1)
    stored = production.rows(
        "SELECT status, r.score FROM game_game g JOIN game_dailyresult r USING (player_id)"
        " WHERE g.id = %s",
        leader.game["id"],
    )
    assert stored == [("won", leader.game["score"])]


@pytest.mark.parametrize("size", [2, 30])
def test_a_frozen_postgres_is_unavailable_while_games_go_on(production, leader, size):
    pages = ["/omat-tilastot/", f"/peli/{production.won_game}/tulos/", "/admin/", "/arkisto/"]
    with production.player() as other, frozen(production.postgres.process.pid):
        other.patience = PATIENCE
        with crowd_of(production, size, pages) as answers:
            winning = leader.send("move", move=leader.last_move)
            other.play(WIN_ROUTE[:3])
            assert leader.reply_to(winning).get("code") == "unavailable"
        assert statuses(answers) == {503: size}
        assert other.play(WIN_ROUTE[3:6])["ply"] == 6
    expect_recovery_and_one_win(production, leader)


@pytest.mark.parametrize("size", [2, 30])
def test_a_frozen_redis_is_unavailable(production, leader, size):
    # This page shows games that are being played.
    pages = [f"/kisa/{production.races['running']}/"]
    with ExitStack() as stack:
        others = [stack.enter_context(production.player()) for _ in range(size - 1)]
        with frozen(production.redis.process.pid), crowd_of(production, size, pages) as answers:

            def move(player):
                player.patience = PATIENCE
                return player.ask("move", move=getattr(player, "last_move", WIN_ROUTE[0]))

            with ThreadPoolExecutor(size) as threads:
                replies = list(threads.map(move, [leader, *others]))
    assert [reply.get("code") for reply in replies] == ["unavailable"] * size
    assert statuses(answers) == {503: size}
    expect_recovery_and_one_win(production, leader)
