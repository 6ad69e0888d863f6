"""How often bots raise the moderators' warning of luck, on deals fit for four-suit dailies."""

import argparse
from math import comb
from random import Random

from benchmarks.database import scratch_database
from benchmarks.deals import count
from benchmarks.teacher import PLAYERS
from game.engine.deal import Deal, shuffled
from game.engine.line import Line
from game.engine.position import opening
from game.solver.review.game import review
from game.solver.solve import Budget, solve, warm_up

_KNOWING = "a player who knows the cards"
# The solver is slow, and this many of its games are enough to see that the warning can come.
_KNOWING_GAMES = 15


def _knowing(deal: Deal) -> Line:
    return Line.of(deal, solve(opening(deal), Budget(2)).route)


def main(dailies: int, seed: str) -> None:
    from game.services.stats import luck

    def warned(share: float, days: int) -> float:
        return sum(
            comb(days, wins) * share**wins * (1 - share) ** (days - wins)
            for wins in range(days + 1)
            if luck.is_implausible(wins, days)
        )

    warm_up()
    rng, won = Random(f"luck {seed}"), list[Line]()
    while len(won) < dailies:
        if (line := PLAYERS["expert"](shuffled(luck.SUITS, rng))).position.won:
            won.append(line)
    games = {"expert": won, _KNOWING: [_knowing(line.deal) for line in won[:_KNOWING_GAMES]]}
    for name in ("beginner", "light hint", "quick expert"):
        games[name] = [PLAYERS[name](line.deal) for line in won]
    for name, lines in games.items():
        losses = [review(line).lost_in_win or 0 for line in lines if line.position.won]
        lucky = sum(lost >= luck.LUCKY_WIN for lost in losses)
        chances = [warned(lucky / len(lines), days) for days in range(luck.DAYS + 1)]
        print(
            f"{name}: won {len(losses)} of {len(lines)}, {lucky} luckily; warned of in"
            f" {chances[-1]:.4%} of fortnights if it plays daily, at most in {max(chances):.2%}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.luck", description=__doc__)
    parser.add_argument("--dailies", type=count, default=60, help="(%(default)s)")
    parser.add_argument("--seed", default="0", help="of the shuffles (%(default)s)")
    arguments = parser.parse_args()
    with scratch_database():
        main(arguments.dailies, arguments.seed)
