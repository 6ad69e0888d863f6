"""The kinds of fault, their order, and how each is done to a server and undone."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import combinations, cycle, islice
from random import Random

from benchmarks.faults.cluster import Cluster
from benchmarks.faults.hosts import partitioned
from tests.faults.production import frozen
from tests.support.servers import Server, Site

# Stores come last: they break last and are repaired first, since a web process needs them to start.
KINDS = ("sockets", "web", "worker", "redis", "hung redis", "postgres", "hung postgres")
STORES = KINDS[3:]
# One store cannot be both dead and hung.
PAIRS = [pair for pair in combinations(KINDS, 2) if pair[1] != f"hung {pair[0]}"]
_PAIRS_A_ROUND = 3
# Only between hosts: a store from both web hosts, one web host from a store, and one from all.
PARTITIONS = ("cut redis", "cut postgres", "web-redis", "web-postgres", "cut web")

Fault = tuple[str, ...]


def schedule(faults: int, rng: Random) -> list[Fault]:
    """Of every ten, each kind once by itself and three pairs, in a random order."""
    pairs = cycle(rng.sample(PAIRS, len(PAIRS)))
    turns = (number % (len(KINDS) + _PAIRS_A_ROUND) for number in range(faults))
    chosen: list[Fault] = [(KINDS[at],) if at < len(KINDS) else next(pairs) for at in turns]
    rng.shuffle(chosen)
    return chosen


def schedule_with_partitions(faults: int, rng: Random) -> list[Fault]:
    """Two in three are partitions, each kind in turn."""
    others = schedule(faults // 3, rng)
    chosen = others + [(kind,) for kind in islice(cycle(PARTITIONS), faults - len(others))]
    rng.shuffle(chosen)
    return chosen


@contextmanager
def partition(kind: str, cluster: Cluster, rng: Random) -> Iterator[dict[Site, int]]:
    """Gives what /healthz should say meanwhile, on each site that can be asked."""
    stores = {"redis": cluster.redis.host, "postgres": cluster.postgres.host}
    one, other = rng.sample(cluster.sites, 2)
    if kind == "cut web":
        with partitioned(one.host, stores.values(), from_bots=True):
            yield {other: 200}
    elif kind.startswith("cut"):
        with partitioned(stores[kind.removeprefix("cut ")], [one.host, other.host]):
            yield {one: 503, other: 503}
    else:
        with partitioned(stores[kind.removeprefix("web-")], [one.host]):
            yield {one: 503, other: 200}


def victim_of(kind: str, cluster: Cluster, rng: Random) -> Server:
    servers: dict[str, list[Server]] = {
        "web": [*cluster.sites],
        "worker": [*cluster.workers],
        "redis": [cluster.redis],
        "postgres": [cluster.postgres],
    }
    return rng.choice(servers[kind.removeprefix("hung ")])


@asynccontextmanager
async def broken(kind: str, victim: Server) -> AsyncIterator[None]:
    if kind.startswith("hung"):
        assert victim.process
        with frozen(victim.process.pid):
            yield
    else:
        await asyncio.to_thread(victim.stop if kind == "postgres" else victim.kill)
        yield
        await asyncio.to_thread(victim.start)
