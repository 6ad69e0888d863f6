"""Follows hints blindly, and prints how often that wins and how long a hint takes."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time

from game.engine.deadend import is_dead_end
from game.engine.deal import SUIT_COUNTS, Deal, shuffled
from game.engine.dealfile import read_deals
from game.engine.errors import Malformed
from game.engine.hints import hint
from game.engine.line import Line
from game.engine.view import visible


@dataclass
class Tally:
    endings: Counter[str] = field(default_factory=Counter)
    hint_ms: list[float] = field(default_factory=list)
    dead_end_ms: list[float] = field(default_factory=list)
    repeated_tables: int = 0


def follow_hints(deal: Deal, tally: Tally) -> None:
    line = Line.of(deal)
    seen = {line.position.columns}
    while not line.position.won:
        began = process_time()
        stuck = is_dead_end(visible(line.position))
        checked = process_time()
        move = hint(line)
        tally.hint_ms.append((process_time() - checked) * 1000)
        tally.dead_end_ms.append((checked - began) * 1000)
        if move is None:
            tally.endings["dead end" if stuck else "no hint"] += 1
            return
        line = line.play(move)
        tally.repeated_tables += line.position.columns in seen
        seen.add(line.position.columns)
    tally.endings["won"] += 1


def report(title: str, tally: Tally) -> str:
    endings, times = tally.endings, tally.hint_ms
    return (
        f"{title}: won {endings['won']} of {endings.total()}"
        f" ({endings['won'] / endings.total():.1%}), {endings['dead end']} proved dead ends,"
        f" {endings['no hint']} out of hints, {tally.repeated_tables} repeated tables\n"
        f"  {len(times)} hints, CPU ms: median {median(times):.2f},"
        f" 99th percentile {quantiles(times, n=100)[-1]:.1f}, worst {max(times):.1f};"
        f" worst dead-end check {max(tally.dead_end_ms):.1f}"
    )


def deal_sets(files: list[Path], count: int) -> Iterator[tuple[str, list[Deal]]]:
    for path in files:
        with path.open("rb") as file:
            yield path.name, [entry.line.deal for entry in read_deals(file)[:count]]
    if not files:
        for suits in SUIT_COUNTS:
            yield f"{suits}-suit, seeded", [shuffled(suits, Random(seed)) for seed in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hints", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="default: seeded deals")
    parser.add_argument("--deals", type=int, default=200, help="how many from each (default: 200)")
    arguments = parser.parse_args()
    if arguments.deals < 1:
        parser.error("--deals must be at least 1")
    try:
        sets = list(deal_sets(arguments.files, arguments.deals))
    except (OSError, Malformed) as error:
        parser.error(str(error))
    for title, deals in sets:
        tally = Tally()
        for deal in deals:
            follow_hints(deal, tally)
        print(report(title, tally), flush=True)


if __name__ == "__main__":
    main()
