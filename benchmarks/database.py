"""A scratch database for the benchmarks that run Django in their own process."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import django
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.servers import PostgresServer


@contextmanager
def scratch_database() -> Iterator[None]:
    """SQLite, or PostgreSQL if the command line has `--postgres`."""
    with ExitStack() as stack:
        url = stack.enter_context(PostgresServer()).url if "--postgres" in sys.argv else ""
        os.environ.update(
            DJANGO_SETTINGS_MODULE="spidersite.settings",
            SPIDER_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
            DATABASE_URL=url,
            REDIS_URL="",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        print(connection.display_name, flush=True)
        yield


def analyse() -> None:
    """What PostgreSQL's autovacuum would have done by the time that a site had so many rows."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def report(name: str, work: Callable[[], object]) -> None:
    times = []
    for _ in range(7):
        with CaptureQueriesContext(connection) as queries:
            began = time.perf_counter()
            work()
            times.append((time.perf_counter() - began) * 1000)
    print(f"  {name}: median {statistics.median(times):.1f} ms, {len(queries)} queries", flush=True)
