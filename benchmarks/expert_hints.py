"""Follows the expert's hints, straying now and then, and prints how long a hint takes."""

import argparse
from random import Random
from statistics import median, quantiles
from time import process_time

from benchmarks.deals import add_deal_arguments, deal_sets
from game.engine.deal import Deal
from game.engine.line import Line
from game.engine.moves import TableMove, parse_move
from game.engine.rules import legal_moves
from game.solver.expert.advice import advise, forget_plans
from game.solver.expert.answers import warm_up

_STRAYING = 0.1
_MOST_PLIES = 600


def hint_times(deal: Deal, cold: bool) -> list[float]:
    rng, line = Random(str(deal)), Line.of(deal)
    times: list[float] = []
    while line.ply < _MOST_PLIES:
        if cold:
            forget_plans()
        began = process_time()
        ideas = advise(line)
        times.append((process_time() - began) * 1000)
        if not ideas:
            break
        strays = [move for move in legal_moves(line.position) if isinstance(move, TableMove)]
        if strays and rng.random() < _STRAYING:
            line = line.play(rng.choice(strays))
        else:
            line = line.play(parse_move(ideas[0].move))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.expert_hints", description=__doc__)
    add_deal_arguments(parser, default=2)
    parser.add_argument("--cold", action="store_true", help="remember no plan between hints")
    arguments = parser.parse_args()
    warm_up()
    for title, deals in deal_sets(arguments):
        times = [ms for deal in deals for ms in hint_times(deal, arguments.cold)]
        print(
            f"{title}: {len(times)} hints, CPU ms: median {median(times):.0f},"
            f" 99th percentile {quantiles(times, n=100)[-1]:.0f}, worst {max(times):.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
