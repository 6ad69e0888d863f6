"""Reviews games of the light hint, and tries each key moment again on fresh reshuffles."""

import argparse
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import median
from time import process_time

from benchmarks.deals import add_deal_arguments, count, deal_sets, follow_hints
from game.engine.line import Line
from game.engine.moves import parse_route
from game.solver.expert.answers import warm_up
from game.solver.expert.moments import find_moments
from game.solver.expert.player import EFFORTS
from game.solver.expert.trial import Tally, Trial
from game.solver.jobs import Moment


@dataclass
class Reviews:
    seconds: list[float] = field(default_factory=list)
    mistakes: list[Tally] = field(default_factory=list)
    doubts: list[Tally] = field(default_factory=list)


def retry(line: Line, moment: Moment, reshuffles: int, effort: str) -> Tally:
    played, better = parse_route(moment.line), parse_route(moment.better.line)
    # Not the review's own reshuffles, on which the moment was chosen for doing well.
    rng = Random(f"{line.deal} {moment.ply}")
    trial = Trial(line.position_at(moment.ply), line.deal.suits, played, better, rng)
    for _ in range(reshuffles):
        trial.play_once(EFFORTS[effort])
    return trial.tally


def summary(kind: str, tallies: list[Tally]) -> str:
    if not tallies:
        return f"  no {kind}"
    games, played, better, splits = map(sum, zip(*tallies, strict=True))
    margin = 1.96 * sqrt(splits - (better - played) ** 2 / games) / games
    return (
        f"  {len(tallies)} {kind}: the expert's line won {better / games:.1%} and the played one"
        f" {played / games:.1%} (the lead is within ±{margin:.1%});"
        f" ahead in {sum(tally.lead > 0 for tally in tallies)},"
        f" behind in {sum(tally.lead < 0 for tally in tallies)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.expert_moments", description=__doc__
    )
    add_deal_arguments(parser, default=15)
    parser.add_argument("--reshuffles", type=count, default=50, help="a moment (%(default)s)")
    parser.add_argument("--effort", choices=EFFORTS, default="quick", help="(%(default)s)")
    arguments = parser.parse_args()
    warm_up()
    for title, deals in deal_sets(arguments):
        reviews = Reviews()
        for line in map(follow_hints, deals):
            began = process_time()
            moments = find_moments(line).moments
            reviews.seconds.append(process_time() - began)
            for moment in moments:
                tally = retry(line, moment, arguments.reshuffles, arguments.effort)
                (reviews.mistakes if moment.mistake else reviews.doubts).append(tally)
        print(
            f"{title}: {len(deals)} games, CPU s for a review:"
            f" median {median(reviews.seconds):.1f}, worst {max(reviews.seconds):.1f}",
            summary("mistakes", reviews.mistakes),
            summary("other moments", reviews.doubts),
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    main()
