"""Times `import_deals` on files of a quarter of the largest size, and of the largest."""

import resource
import tempfile
from collections.abc import Callable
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
        before = cpu_seconds()
        done = Site(folder).run("import_deals", str(path))
    if len(done.stdout.splitlines()) != count:
        raise SystemExit(done.stderr)
    print(f"{size // 2**20} MiB, {count} {kind}: {cpu_seconds() - before:.1f} s of CPU", flush=True)


if __name__ == "__main__":
    for kind in LINES:
        measure(kind, MAX_FILE_BYTES // 4)
        measure(kind, MAX_FILE_BYTES)
