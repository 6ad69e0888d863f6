"""The site in each arrangement, for the benchmarks that play over real sockets."""

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tests.support.clients import Client
from tests.support.servers import RedisServer, Site

ARRANGEMENTS = ("embedded", "redis")


@contextmanager
def running_site(arrangement: str, *flags: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
        url = redis.url if arrangement == "redis" else ""
        with Site(folder, *flags, REDIS_URL=url, SPIDER_RATE_LIMITS="off") as site:
            yield site


def timed_ms(player: Client, do: str, **fields: object) -> float:
    began = time.perf_counter()
    reply = player.ask(do, **fields)
    if reply["type"] == "error":
        raise RuntimeError(reply)
    return (time.perf_counter() - began) * 1000


def played_ms(player: Client, word: str) -> float:
    """For a command sent as the page sends it."""
    began = time.perf_counter()
    player.play([word])
    return (time.perf_counter() - began) * 1000


def median_and_p99(samples: Sequence[float]) -> str:
    p99 = statistics.quantiles(samples, n=100)[-1]
    return f"median {statistics.median(samples):.2f} ms, p99 {p99:.2f} ms"
