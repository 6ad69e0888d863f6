"""On PostgreSQL, counting and a checkpoint meet on the same rows."""

import psycopg

from tests.support.servers import Site

_FILL = "from tests.support.crowds import crowded_daily; crowded_daily(3)"
_COUNT = """
from django.db import connection
from game.services.stats import counting
connection.cursor().execute("SET lock_timeout = 1")
counting.refresh()
print(Game.objects.filter(counted=False).count(), DealFigures.objects.get().wins)
"""


def test_counting_never_waits_for_a_row_that_a_checkpoint_holds(postgres_server, tmp_path):
    with psycopg.connect(postgres_server.url, autocommit=True) as admin:
        admin.execute("CREATE DATABASE locking")
    url = postgres_server.url.rpartition("/")[0] + "/locking"
    site = Site(tmp_path, DATABASE_URL=url)
    assert site.run("migrate").returncode == 0
    site.shell(_FILL)
    with psycopg.connect(url) as checkpoint:
        checkpoint.execute("SELECT id FROM game_game LIMIT 1 FOR UPDATE")
        assert site.shell(_COUNT).split() == ["1", "3"]
