"""Lets the expert play, and prints how often it wins and how long a decision takes."""

import argparse
from dataclasses import dataclass, field
from math import sqrt
from statistics import mean, median, quantiles
from time import process_time

from benchmarks.deals import add_deal_arguments, deal_sets
from game.engine.deal import Deal
from game.engine.position import opening
from game.solver.expert.answers import warm_up
from game.solver.expert.plan import Effort
from game.solver.expert.player import EFFORTS, decisions

_Z = 1.96


@dataclass
class Tally:
    games: int = 0
    winning_lengths: list[int] = field(default_factory=list)
    decision_ms: list[float] = field(default_factory=list)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of the rate."""
    middle = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return (middle - spread) / (games + _Z**2), (middle + spread) / (games + _Z**2)


def play(deal: Deal, effort: Effort, tally: Tally) -> None:
    plies, won, began = 0, False, process_time()
    for moves, position in decisions(opening(deal), deal.suits, effort):
        tally.decision_ms.append((process_time() - began) * 1000)
        plies, won, began = plies + len(moves), position.won, process_time()
    tally.games += 1
    if won:
        tally.winning_lengths.append(plies)
    else:
        # Giving up is a decision too.
        tally.decision_ms.append((process_time() - began) * 1000)


def report(title: str, tally: Tally) -> str:
    wins, times = len(tally.winning_lengths), tally.decision_ms
    low, high = wilson(wins, tally.games)
    return (
        f"{title}: won {wins} of {tally.games} ({wins / tally.games:.1%}, {low:.1%} to {high:.1%}),"
        f" {mean(tally.winning_lengths or [0]):.0f} moves a win\n"
        f"  CPU ms for a decision: median {median(times):.2f},"
        f" 99th percentile {quantiles(times, n=100)[-1]:.0f}, worst {max(times):.0f};"
        f" for a game {sum(times) / tally.games:.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.expert", description=__doc__)
    add_deal_arguments(parser, default=1000)
    parser.add_argument("--effort", choices=EFFORTS, default="standard", help="(%(default)s)")
    arguments = parser.parse_args()
    warm_up()
    for title, deals in deal_sets(arguments):
        tally = Tally()
        for deal in deals:
            play(deal, EFFORTS[arguments.effort], tally)
        print(report(f"{title}, {arguments.effort}", tally), flush=True)


if __name__ == "__main__":
    main()
