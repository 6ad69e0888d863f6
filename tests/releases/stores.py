"""A site's stores as text files, and a site started on such files."""

import json
import secrets
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime

import psycopg
import redis

from tests.releases.sites import DatedSite
from tests.support.servers import RedisServer, require

_READ = {
    "string": lambda client, key: client.get(key),
    "hash": lambda client, key: dict(sorted(client.hgetall(key).items())),
    "set": lambda client, key: sorted(client.smembers(key)),
    "zset": lambda client, key: dict(client.zrange(key, 0, -1, withscores=True)),
}
_WRITE = {
    "string": lambda client, key, value: client.set(key, value),
    "hash": lambda client, key, value: client.hset(key, mapping=value),
    "set": lambda client, key, value: client.sadd(key, *value),
    "zset": lambda client, key, value: client.zadd(key, value),
}


@contextmanager
def empty_stores(data_dir, postgres):
    """The settings for a new database and a new Redis; without `postgres`, for neither."""
    if postgres is None:
        yield {}
        return
    name = f"release_{secrets.token_hex(4)}"
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    with RedisServer(data_dir) as live:
        yield {"DATABASE_URL": f"{postgres.url.rpartition('/')[0]}/{name}", "REDIS_URL": live.url}


@contextmanager
def restored_site(folder, data_dir, postgres=None, **options):
    """What an operator has after an upgrade: `serve`, started on the stores that were saved."""
    saved = json.loads((folder / "site.json").read_text())
    shutil.copy(folder / "secret-key", data_dir)
    with ExitStack() as stack:
        env = stack.enter_context(empty_stores(data_dir, postgres))
        if postgres:
            with psycopg.connect(env["DATABASE_URL"]) as connection:
                connection.execute((folder / "postgres.sql").read_text())
            _restore_redis(env["REDIS_URL"], json.loads((folder / "redis.json").read_text()))
        else:
            with closing(sqlite3.connect(data_dir / "db.sqlite3")) as connection:
                connection.executescript((folder / "sqlite.sql").read_text())
        moment = datetime.fromisoformat(saved["opened_at"])
        yield stack.enter_context(
            DatedSite(data_dir, moment, **options, **saved["settings"], **env)
        )


@contextmanager
def site_from_backup(folder, data_dir, postgres=None, **options):
    """What an operator has after losing everything but a backup and the secret key."""
    saved = json.loads((folder / "site.json").read_text())
    shutil.copy(folder / "secret-key", data_dir)
    with empty_stores(data_dir, postgres) as env:
        moment = datetime.fromisoformat(saved["opened_at"])
        site = DatedSite(data_dir, moment, **options, **saved["settings"], **env)
        done = site.run("restore", next(folder.glob("backup.*")))
        assert done.returncode == 0, done.stderr
        with site:
            yield site


def save_stores(folder, data_dir, env):
    shutil.copy(data_dir / "secret-key", folder)
    if env:
        (folder / "postgres.sql").write_text(_dump_postgres(env["DATABASE_URL"]))
        write_json(folder / "redis.json", _dump_redis(env["REDIS_URL"]))
    else:
        with closing(sqlite3.connect(data_dir / "db.sqlite3")) as connection:
            (folder / "sqlite.sql").write_text("\n".join(connection.iterdump()) + "\n")


def empty_redis(site):
    if url := site.env.get("REDIS_URL"):
        with redis.Redis.from_url(url) as client:
            client.flushdb()


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def _dump_postgres(url):
    command = [require("pg_dump"), "--no-owner", "--rows-per-insert=1000", url]
    lines = subprocess.check_output(command, text=True).splitlines()
    # What is left is plain SQL, which no version of psql or of the server has to agree with.
    kept = (line for line in lines if line and not line.startswith(("--", "\\", "SET ")))
    return "\n".join(kept) + "\n"


def _dump_redis(url):
    with redis.Redis.from_url(url, decode_responses=True) as client:
        kinds = {key: client.type(key) for key in sorted(client.keys())}
        return {
            key: {"type": kind, "ttl": client.ttl(key), "value": _READ[kind](client, key)}
            for key, kind in kinds.items()
        }


def _restore_redis(url, keys):
    with redis.Redis.from_url(url) as client:
        for key, saved in keys.items():
            _WRITE[saved["type"]](client, key, saved["value"])
            if saved["ttl"] > 0:
                client.expire(key, saved["ttl"])
