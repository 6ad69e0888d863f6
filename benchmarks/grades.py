"""Do the grades mean anything to player models that the grader does not use?

python -m benchmarks.grades [FILE…] [--deals N] [--thirds]
"""

import argparse
import math
import statistics
from collections.abc import Callable
from itertools import product

from benchmarks.beginner import play_as_beginner
from benchmarks.deals import add_deal_arguments, deal_sets, follow_hints
from game.engine.deal import Deal
from game.engine.position import Position, opening
from game.engine.states import GRADES
from game.solver.expert.player import play_out
from game.solver.grading import EASY, HIDDEN_AT_FIRST, MEDIUM, ease_of, grade_of
from game.solver.solve import Budget, solve

PLAYERS: dict[str, Callable[[Deal], Position]] = {
    "a beginner": play_as_beginner,
    "the planner": lambda deal: follow_hints(deal).position,
}


def mean_and_margin(values: list[int]) -> str:
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


def grade_in_the_bank(deal: Deal) -> str:
    grade = grade_of(deal.suits, ease_of(deal))
    return MEDIUM if grade == EASY and not play_out(opening(deal), deal.suits).won else grade


def compare_grades(deals: list[Deal]) -> None:
    verified = [deal for deal in deals if solve(opening(deal), Budget(2)).route]
    graded = [(grade_in_the_bank(deal), deal) for deal in verified]
    for (name, player), grade in product(PLAYERS.items(), reversed(GRADES)):
        ends = [player(deal) for its, deal in graded if its == grade]
        if len(ends) < 2:
            continue
        hidden = [sum(len(column.hidden) for column in end.columns) for end in ends]
        print(
            f"  {name}, {grade}: {len(ends)} deals,"
            f" won {mean_and_margin([100 * end.won for end in ends])} %,"
            f" runs {mean_and_margin([len(end.completed) for end in ends])},"
            f" turned {mean_and_margin([HIDDEN_AT_FIRST - left for left in hidden])}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_deal_arguments(parser, default=1000)
    parser.add_argument("--thirds", action="store_true", help="print the limits between grades")
    arguments = parser.parse_args()
    for name, deals in deal_sets(arguments):
        print(name)
        if arguments.thirds:
            print([round(ease, 3) for ease in statistics.quantiles(map(ease_of, deals), n=3)])
        else:
            compare_grades(deals)


if __name__ == "__main__":
    main()
