"""Follows hints blindly, and prints how often that wins and how long a hint takes."""

import argparse
from collections import Counter
from dataclasses import dataclass, field
from statistics import median, quantiles
from time import process_time

from benchmarks.deals import add_deal_arguments, deal_sets
from game.engine.deadend import is_dead_end
from game.engine.deal import Deal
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


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hints", description=__doc__)
    add_deal_arguments(parser, default=200)
    for title, deals in deal_sets(parser.parse_args()):
        tally = Tally()
        for deal in deals:
            follow_hints(deal, tally)
        print(report(title, tally), flush=True)


if __name__ == "__main__":
    main()
