"""One web process with its stores, and what each part spends."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from benchmarks.load.bots import Bot
from tests.support.games import WIN
from tests.support.servers import DURABLE, PostgresServer, RedisServer, Site


@dataclass
class Stage:
    site: Site
    # Both are None on an embedded site.
    redis: RedisServer | None
    postgres: PostgresServer | None
    deal: str

    def new_bot(self, seed: int) -> Bot:
        return Bot(self.site.port, self.deal, seed)

    @property
    def web(self) -> psutil.Process:
        return process(self.site)

    @property
    def worker(self) -> psutil.Process:
        return next(child for child in self.web.children() if "worker" in child.cmdline())

    def cpu_by_part(self) -> dict[str, float]:
        web, worker = self.web, self.worker
        parts = {"web": _cpu(web), "worker": _cpu(worker)}
        parts["solvers"] = _cpu(*web.children(recursive=True)) - parts["worker"]
        for name, store in (("Redis", self.redis), ("PostgreSQL", self.postgres)):
            if store:
                # PostgreSQL works in child processes, and some of them have already ended.
                family = [process(store), *process(store).children()]
                parts[name] = sum(sum(member.cpu_times()[:4]) for member in family)
        return parts | {"bots": time.process_time()}


@contextmanager
def staged(embedded: bool, *flags: str, **env: str) -> Iterator[Stage]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        redis = postgres = None
        if not embedded:
            redis = stack.enter_context(RedisServer(folder, *DURABLE))
            postgres = stack.enter_context(PostgresServer())
            env |= {"REDIS_URL": redis.url, "DATABASE_URL": postgres.url}
        # Another commit's static files must not mix with those that this one's sites share.
        Path(folder, "static").mkdir()
        site = stack.enter_context(Site(folder, *flags, SPIDER_RATE_LIMITS="off", **env))
        # Or the nightly one would fall in the first run.
        assert site.run("backup").returncode == 0
        yield Stage(site, redis, postgres, site.import_deal(WIN["deal"]))


def process(server: Any) -> psutil.Process:
    return psutil.Process(server.process.pid)


def _cpu(*processes: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes)
