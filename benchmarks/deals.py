"""The deals that the engine's and the solver's benchmarks run on."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from game.engine.deal import SUIT_COUNTS, Deal, shuffled
from game.engine.dealfile import read_deals
from game.engine.errors import Malformed
from game.engine.hints import hint
from game.engine.line import Line


def add_deal_arguments(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="default: seeded deals")
    parser.add_argument("--deals", type=count, default=default, help="from each (%(default)s)")


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def deal_sets(arguments: argparse.Namespace) -> Iterator[tuple[str, list[Deal]]]:
    for path in arguments.files:
        try:
            with path.open("rb") as file:
                entries = read_deals(file)
        except (OSError, Malformed) as error:
            raise SystemExit(f"{path}: {error}") from None
        yield path.name, [entry.line.deal for entry in entries[: arguments.deals]]
    if not arguments.files:
        for suits in SUIT_COUNTS:
            seeds = range(arguments.deals)
            yield f"{suits}-suit, seeded", [shuffled(suits, Random(seed)) for seed in seeds]


def follow_hints(deal: Deal) -> Line:
    line = Line.of(deal)
    while (move := hint(line)) is not None:
        line = line.play(move)
    return line
