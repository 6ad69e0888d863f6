"""Times `import_deals` on files of a quarter of the largest size, and of the largest.

Meanwhile it asks for the write lock again and again, as a move would, and notes the longest wait.
"""

import resource
import sqlite3
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

from game.engine.deal import deck
from game.engine.dealfile import MAX_FILE_BYTES
from tests.support.games import WIN
from tests.support.servers import Site


def cards(rng: Random) -> list[str]:
    return rng.sample(deck(4), 104)


LINES: dict[str, Callable[[Random], str]] = {
    "deals": lambda rng: "".join(cards(rng)),
    "rows with a card in each cell": lambda rng: ";".join(["Maanantai", *cards(rng)]),
    "deals with their winning moves": lambda rng: f"{WIN['deal']} | {WIN['moves']}",
}


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(kind: str, size: int) -> None:
    rng = Random(1)
    count = size // (len(LINES[kind](rng)) + 1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deals.txt")
        path.write_text("".join(f"{LINES[kind](rng)}\n" for _ in range(count)))
        site, longest = Site(folder), 0.0
        site.run("migrate")
        before = cpu_seconds()
        with (
            ThreadPoolExecutor() as beside,
            closing(sqlite3.connect(Path(folder, "db.sqlite3"), timeout=60)) as database,
        ):
            running = beside.submit(site.run, "import_deals", str(path))
            while not running.done():
                began = time.monotonic()
                database.executescript("BEGIN IMMEDIATE; COMMIT")
                longest = max(longest, time.monotonic() - began)
                time.sleep(0.02)
        done = running.result()
    if len(done.stdout.splitlines()) != count:
        raise SystemExit(done.stderr)
    took = f"{cpu_seconds() - before:.1f} s of CPU, a write waited {1000 * longest:.0f} ms at most"
    print(f"{size // 2**20} MiB, {count} {kind}: {took}", flush=True)


if __name__ == "__main__":
    for kind in LINES:
        measure(kind, MAX_FILE_BYTES // 4)
        measure(kind, MAX_FILE_BYTES)
