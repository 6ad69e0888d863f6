"""PostgreSQL is well, but the connections in the site's pool are not."""

from contextlib import ExitStack, suppress

import psycopg
import pytest

from tests.faults.production import POOL_SIZE, frozen
from tests.faults.visits import PATIENCE, requested, statuses, visit
from tests.support.games import WIN_ROUTE
from tests.support.servers import wait_until

PAGE = "/omat-tilastot/"
# Simultaneous health checks share one connection, so the pool's last is never opened.
IN_USE = POOL_SIZE - 1


def fill_pool(production, players):
    """Pages may not take every connection, so sockets and health checks wait for a lock too."""
    tables = production.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    paths = [PAGE] * POOL_SIZE + ["/healthz"] * 4
    with psycopg.connect(production.postgres.url) as database:
        database.execute("LOCK " + ", ".join(name for (name,) in tables))
        sent = {player: player.send("new", suits=1, difficulty="random") for player in players}
        with requested(production.site, paths, production.cookie):
            with suppress(TimeoutError):
                wait_until(lambda: len(production.backends("state = 'active'")) >= IN_USE, 2)
            database.close()
    for player, command in sent.items():
        player.reply_to(command)
    idle = production.backends("state = 'idle'")
    return len(idle) >= IN_USE and idle


@pytest.fixture
def pooled(production):
    """The backends of a pool that is full and idle."""
    with ExitStack() as stack:
        players = [stack.enter_context(production.player()) for _ in range(4)]
        yield wait_until(lambda: fill_pool(production, players), 20)


def status_of_page(production):
    return visit(production.site, PAGE, cookie=production.cookie, patience=PATIENCE).status


def test_pages_load_after_every_idle_connection_was_terminated(production, pooled):
    production.rows("SELECT pg_terminate_backend(pid) FROM unnest(%s::int[]) pid", pooled)
    wait_until(lambda: not set(pooled) & set(production.backends()))
    assert [status_of_page(production) for _ in range(4)] == [200] * 4


def test_the_site_recovers_while_its_old_connections_stay_frozen(production, pooled):
    def has_recovered():
        status = status_of_page(production)
        assert status in (200, 503)
        return status == 200

    with frozen(*pooled):
        wait_until(has_recovered, 20)
        paths = [PAGE, "/healthz"] * POOL_SIZE
        with requested(production.site, paths, production.cookie, patience=PATIENCE) as pages:
            pass
        assert statuses(pages) == {200: len(paths)}
        with production.player() as player:
            game = player.play(WIN_ROUTE)
        assert production.rows("SELECT status FROM game_game WHERE id = %s", game["id"]) == [
            ("won",)
        ]
