"""Times a first start: an empty data folder, an empty Numba cache and the default settings."""

import argparse
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path

from game.engine.deal import SUIT_COUNTS
from game.engine.states import GRADES
from tests.support.clients import Client
from tests.support.servers import Site, wait_until

KINDS = list(product(SUIT_COUNTS, GRADES))
# It ends by itself, even if the benchmark is killed.
_BUSY = "import time\nend = time.monotonic() + 300\nwhile time.monotonic() < end: pass"


def kinds_in_reserve(folder: Path) -> int:
    query = "SELECT DISTINCT suits, difficulty FROM game_deal WHERE shelf = 'reserve'"
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        return len(database.execute(query).fetchall())


def measure(folder: Path) -> None:
    cache = str(folder / "numba")
    site = Site(folder, NUMBA_CACHE_DIR=cache, SPIDER_BANK_SIZE="", SPIDER_SOLVERS="")
    # The tests' sites share their static files, and this one must collect its own.
    (folder / "static").unlink()
    began = time.monotonic()

    def report(event: str) -> None:
        print(f"{time.monotonic() - began:5.1f} s  {event}", flush=True)

    with site:
        report("healthy")
        with Client(site) as player:
            for suits, grade in KINDS:
                reply = player.ask("new", suits=suits, difficulty=grade)
                if not reply.get("game", {}).get("verified"):
                    raise SystemExit(f"No verified {suits}-suit {grade} deal: {reply}")
            report("a verified game of every kind has been dealt")
            for suits in SUIT_COUNTS:
                while player.ask("daily", suits=suits)["type"] == "error":
                    report(f"the {suits}-suit daily was refused")
                report(f"today's {suits}-suit daily is open")
        wait_until(lambda: kinds_in_reserve(folder) == len(KINDS), 200)
        report("the reserve has a deal for a race of every kind")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--busy", type=int, default=0, help="processes that spin beside the site")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        for _ in range(arguments.busy):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", _BUSY]))
            stack.callback(spinner.kill)
        measure(Path(stack.enter_context(tempfile.TemporaryDirectory())))


if __name__ == "__main__":
    main()
