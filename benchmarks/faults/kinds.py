"""The kinds of fault, their order, and how each is done to a server and undone."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import combinations, cycle
from random import Random

from benchmarks.faults.cluster import Cluster
from tests.faults.production import frozen
from tests.support.servers import Server

# Stores come last: they break last and are repaired first, since a web process needs them to start.
KINDS = ("sockets", "web", "worker", "redis", "hung redis", "postgres", "hung postgres")
STORES = KINDS[3:]
# One store cannot be both dead and hung.
PAIRS = [pair for pair in combinations(KINDS, 2) if pair[1] != f"hung {pair[0]}"]
_PAIRS_A_ROUND = 3

Fault = tuple[str, ...]


def schedule(faults: int, rng: Random) -> list[Fault]:
    """Of every ten, each kind once by itself and three pairs, in a random order."""
    pairs = cycle(rng.sample(PAIRS, len(PAIRS)))
    turns = (number % (len(KINDS) + _PAIRS_A_ROUND) for number in range(faults))
    chosen: list[Fault] = [(KINDS[at],) if at < len(KINDS) else next(pairs) for at in turns]
    rng.shuffle(chosen)
    return chosen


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
