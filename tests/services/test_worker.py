import asyncio
import sqlite3
from contextlib import closing

from django.db import connection
from prometheus_client import REGISTRY

from game.models import Player
from game.runtime import planner
from game.services import worker
from tests.support.servers import wait_until

SUCCEEDED = "spider_job_succeeded_timestamp_seconds"


async def test_a_job_is_in_the_metrics_before_it_has_ever_succeeded():
    seen, tried = [], asyncio.Event()

    def sample(name):
        return REGISTRY.get_sample_value(f"spider_job_{name}", {"job": "broken"})

    async def broken():
        seen.append(sample("failures_total"))
        tried.set()
        raise ValueError

    task = asyncio.create_task(worker._repeat("broken", broken, 600))
    await tried.wait()
    task.cancel()
    assert [*seen, sample("failures_total")] == [0, 1]
    assert sample("succeeded_timestamp_seconds") is None


async def test_the_worker_takes_backups_that_expire(
    transactional_db, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(worker, "_FIRST_BACKUP_SECONDS", 0)
    settings.BACKUP_DIR, settings.BACKUP_DAYS, settings.BANK_SIZE = tmp_path, 1, 0
    (old := tmp_path / "spider-20200101-000000Z.sqlite3").touch()
    working = asyncio.create_task(worker.work(stop := asyncio.Event()))
    await asyncio.to_thread(
        wait_until, lambda: REGISTRY.get_sample_value(SUCCEEDED, {"job": "backup"})
    )
    stop.set()
    await working
    assert (old.exists(), len(list(tmp_path.glob("spider-*")))) == (False, 1)


def test_an_open_connection_plans_by_the_new_statistics(transactional_db):
    query = "EXPLAIN QUERY PLAN SELECT * FROM game_player WHERE seen_at = %d AND key > ''"
    Player.objects.bulk_create(Player(key=str(number)) for number in range(50))
    planner.refresh()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as open_all_along:
        assert "seen_at" in open_all_along.execute(query % 1).fetchone()[-1]
        # An index on one value for all is of no use.
        Player.objects.update(seen_at="2027-01-15T10:00Z")
        planner.refresh()
        open_all_along.execute("SELECT 1 FROM game_player").fetchall()
        assert "seen_at" not in open_all_along.execute(query % 2).fetchone()[-1]


def test_sqlite_syncs_every_commit(db):
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (2,)
