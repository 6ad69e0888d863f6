"""The public arrangement as plain processes, on loopback or on hosts of their own."""

import tempfile
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO

from tests.support.servers import DURABLE, LOOPBACK, Host, PostgresServer, RedisServer, Site, Worker

# Two for the web, and one for each store.
HOSTS = 4
# The days that are drawn ahead, and one for midnight. Races draw from the same reserve.
_DAILIES = 16
# A slow start on a busy machine is no reason to throw a long run away.
_START_SECONDS = 300
_PREPARE = """
from game.management.schema import migrate; migrate()
from tests.support.banks import shelve; shelve(4); shelve({reserve}, shelf="reserve")
from game.services.dailies.schedule import draw_ahead; draw_ahead()
"""


@dataclass(frozen=True)
class Cluster:
    sites: list[Site]
    workers: list[Worker]
    redis: RedisServer
    postgres: PostgresServer


@contextmanager
def running_cluster(
    workers: int,
    races: int,
    log: IO[str] | None = None,
    hosts: Sequence[Host] = (LOOPBACK,) * HOSTS,
) -> Iterator[Cluster]:
    """It has deals for so many races. The workers run beside the web processes."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="spider-faults-"))
        redis = stack.enter_context(
            RedisServer(folder, *DURABLE, "--protected-mode", "no", host=hosts[2])
        )
        postgres = stack.enter_context(PostgresServer(host=hosts[3]))
        env = {"REDIS_URL": redis.url, "DATABASE_URL": postgres.url, "SPIDER_SOLVERS": "0"}
        sites = [
            Site(folder, "--no-worker", "--no-migrate", host=host, **env) for host in hosts[:2]
        ]
        sites[0].shell(_PREPARE.format(reserve=_DAILIES + races))
        working = [Worker(site) for site in sites[:workers]]
        for server in (*working, *sites):
            server.stderr, server.start_seconds = log, _START_SECONDS
            stack.enter_context(server)
        yield Cluster(sites, working, redis, postgres)


def health_of(site: Site) -> int | None:
    """The status of /healthz, or None if nothing answers."""
    try:
        with urllib.request.urlopen(f"{site.url}/healthz", timeout=30) as response:
            return int(response.status)
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None
