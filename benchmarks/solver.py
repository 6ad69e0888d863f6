"""How many deals the solver wins, how fast, by how short a route, and how many ends it decides.

python -m benchmarks.solver [FILE…] [--deals N] [--only speed|shortest|ends]
"""

import argparse
import resource
import statistics
from collections import Counter

from benchmarks.deals import add_deal_arguments, deal_sets, follow_hints
from game.engine.deal import Deal
from game.engine.position import opening
from game.engine.states import Verdict
from game.solver.solve import Budget, shorten, solve, warm_up

SECONDS = 10
SMALL_SAMPLE = 100


def speed(deals: list[Deal]) -> str:
    times, verdicts = [], Counter[Verdict]()
    for deal in deals:
        budget = Budget(SECONDS)
        verdict = solve(opening(deal), budget).verdict
        verdicts[verdict] += 1
        times.append(SECONDS - budget.left() if verdict is Verdict.WINNABLE else float("inf"))
    return (
        f"won {sum(time <= 2 for time in times)} in 2 s and"
        f" {sum(time <= SECONDS for time in times)} in {SECONDS} s of {len(deals)},"
        f" {verdicts[Verdict.LOST]} lost; median {statistics.median(times) * 1000:.1f} ms"
    )


def shortest(deals: list[Deal]) -> str:
    lengths = []
    for deal in deals[:SMALL_SAMPLE]:
        budget = Budget(1)
        route = shorten(opening(deal), solve(opening(deal), budget), budget).route
        lengths.append(len(route) or float("inf"))
    return f"median route in 1 s: {statistics.median(lengths)} moves, of {len(lengths)} deals"


def ends(deals: list[Deal]) -> str:
    positions = [follow_hints(deal).position for deal in deals[:SMALL_SAMPLE]]
    verdicts = Counter(solve(end, Budget(1)).verdict for end in positions if not end.won)
    tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in sorted(verdicts))
    return f"where the hints end, in 1 s: {tally}"


def main() -> None:
    measures = {measure.__name__: measure for measure in (speed, shortest, ends)}
    parser = argparse.ArgumentParser(description=__doc__)
    add_deal_arguments(parser, default=1000)
    parser.add_argument("--only", choices=measures)
    arguments = parser.parse_args()
    warm_up()
    for name, deals in deal_sets(arguments):
        for measure in [measures[arguments.only]] if arguments.only else measures.values():
            print(f"{name}: {measure(deals)}", flush=True)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
