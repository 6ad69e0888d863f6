"""Real workers drain a backlog of checkpoints: one, two, and two of which one is killed."""

import argparse
import os
import sys
import tempfile
import time
from contextlib import ExitStack

import django
import psycopg
from django.core.management import call_command
from redis import Redis

from tests.support.servers import DURABLE, PostgresServer, RedisServer, Site, Worker, wait_until

_BEHIND = "spider:1:behind"
# PostgreSQL notes who changed each row, by the name that the worker connects with.
_NOTE_WRITES = """
CREATE TABLE writes (game text, worker text);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  INSERT INTO writes VALUES (NEW.id, current_setting('application_name')); RETURN NULL;
END $$;
CREATE TRIGGER note AFTER UPDATE OF moves ON game_game FOR EACH ROW EXECUTE FUNCTION note();
"""


def play(count: int) -> None:
    """So many games, each a move ahead of its row."""
    django.setup()
    call_command("migrate", verbosity=0)
    from msgspec.structs import replace

    from game.models import Game, Player
    from game.store import redis_store, rows
    from game.store.record import SavedGame
    from tests.support.crowds import made_up_deal, made_up_game

    deal, player = made_up_deal(), Player.objects.create(key="bot")
    first = rows.fresh_record(player.key, deal, revision=1, version=1, ply=1, plies=1, stock=40)
    records = [replace(first, id=f"{number:012}") for number in range(count)]
    Game.objects.bulk_create(
        made_up_game(record.id, player=player, deal=deal, status="playing") for record in records
    )
    for record in records:
        redis_store._put(SavedGame(record, deal.cards, "---"))


def drain(redis: Redis, database: psycopg.Connection, victim: Worker | None = None) -> bool:
    """Whether every game was written once, and read no more often unless a worker died."""
    database.execute("UPDATE game_game SET revision = 0; TRUNCATE writes")
    keys = list(redis.scan_iter("*:game:*", count=1000))
    redis.config_resetstat()
    began = time.monotonic()
    redis.sadd(_BEHIND, *keys)
    if victim:
        wait_until(lambda: database.execute("SELECT 1 FROM writes WHERE worker = '2'").fetchone())
        victim.kill()
    wait_until(lambda: not redis.exists(_BEHIND), 600)
    seconds = time.monotonic() - began
    # A worker reads each game that it is about to write, also if SQL then finds nothing to change.
    reads = redis.info("commandstats")["cmdstat_hgetall"]["calls"]
    counts = database.execute("SELECT worker, count(*) FROM writes GROUP BY 1 ORDER BY 1")
    shares: dict[str, int] = dict(counts.fetchall())
    [(written,)] = database.execute("SELECT count(DISTINCT game) FROM writes")
    print(f"{len(keys)} games in {seconds:.1f} s: {reads} read, written by worker {shares}")
    return written == sum(shares.values()) == len(keys) and (bool(victim) or reads == len(keys))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.checkpoints", description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        live = stack.enter_context(RedisServer(folder, *DURABLE))
        postgres = stack.enter_context(PostgresServer())
        stores = {"REDIS_URL": live.url, "DATABASE_URL": postgres.url, "SPIDER_DATA_DIR": folder}
        os.environ.update(stores, DJANGO_SETTINGS_MODULE="spidersite.settings")
        play(games)
        redis = stack.enter_context(Redis.from_url(live.url))
        database = stack.enter_context(psycopg.connect(postgres.url, autocommit=True))
        database.execute(_NOTE_WRITES)

        def add_worker(name: str) -> Worker:
            worker: Worker = stack.enter_context(Worker(Site(folder, PGAPPNAME=name, **stores)))
            connected = "SELECT 1 FROM pg_stat_activity WHERE application_name = %s"
            wait_until(lambda: database.execute(connected, [name]).fetchone())
            return worker

        add_worker("1")
        sound = [drain(redis, database)]
        second = add_worker("2")
        sound += [drain(redis, database), drain(redis, database, victim=second)]
    return not all(sound)


if __name__ == "__main__":
    sys.exit(main())
