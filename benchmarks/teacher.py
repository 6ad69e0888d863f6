"""Reviews the games of four players on fresh shuffles, and checks what the reviews say."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import mean, median, stdev
from time import process_time
from typing import NamedTuple

from benchmarks.deals import count, follow_hints
from game.engine.beginner import beginners_move
from game.engine.deal import SUIT_COUNTS, Deal, shuffled
from game.engine.line import Line
from game.engine.moves import parse_route
from game.engine.position import opening
from game.solver.expert.answers import warm_up
from game.solver.expert.player import QUICK, STANDARD, play_out
from game.solver.expert.trial import Tally, Trial
from game.solver.review.findings import Findings, Mistake
from game.solver.review.game import review
from game.solver.review.skill import skill_of

_BANDS = 5
_Z = 1.96


class Reviewed(NamedTuple):
    line: Line
    found: Findings
    seconds: float


def _as_beginner(deal: Deal) -> Line:
    line = Line.of(deal)
    while not line.position.won and (move := beginners_move(line.position)):
        line = line.play(move)
    return line


# The weakest first.
PLAYERS: dict[str, Callable[[Deal], Line]] = {
    "beginner": _as_beginner,
    "light hint": follow_hints,
    "quick expert": lambda deal: Line.of(deal, play_out(opening(deal), deal.suits, QUICK).route),
    "expert": lambda deal: Line.of(deal, play_out(opening(deal), deal.suits, STANDARD).route),
}


def reviewed(line: Line) -> Reviewed:
    began = process_time()
    return Reviewed(line, review(line), process_time() - began)


def summary(games: Sequence[Reviewed]) -> str:
    found = [game.found for game in games]
    rated = [each for each in found if each.skill is not None]
    skill = skill_of(sum(each.lost for each in rated), sum(each.decisions for each in rated))
    lucks = [each.luck for each in found]
    in_wins = sorted(each.lost_in_win for each in found if each.lost_in_win is not None)
    return (
        f"won {len(in_wins)} of {len(games)}, skill {skill} ({len(found) - len(rated)} unrated),"
        f" luck {mean(lucks):+.3f} ± {_Z * stdev(lucks) / sqrt(len(lucks)):.3f},"
        f" {mean(bool(each.mistakes) for each in found):.0%} with a mistake,"
        f" {mean(bool(each.finds) for each in found):.0%} with a find,"
        f" median CPU {median(game.seconds for game in games):.2f} s"
        + (f", log-odds lost in a win {in_wins[0]} to {in_wins[-1]}" if in_wins else "")
    )


def ordered(weaker: Sequence[Reviewed], stronger: Sequence[Reviewed]) -> float:
    """The share of all pairs of games. A tie, or a game without a skill, counts as a half."""
    pairs = [(low.found.skill, high.found.skill) for low in weaker for high in stronger]
    return mean(0.5 if a is None or b is None or a == b else a < b for a, b in pairs)


def bands(games: Sequence[Reviewed]) -> list[str]:
    """Every ply counts, but the interval is by games, since a game's plies share one result."""
    rows = []
    for band in range(_BANDS):
        plies = [
            (
                [c for c in found.chances if min(int(c * _BANDS), _BANDS - 1) == band],
                line.position.won,
            )
            for line, found, _ in games
        ]
        if total := sum(len(chances) for chances, _ in plies):
            said = sum(sum(chances) for chances, _ in plies) / total
            real = sum(len(chances) * won for chances, won in plies) / total
            errors = [len(chances) * won - sum(chances) for chances, won in plies if chances]
            margin = _Z * sqrt(sum(error**2 for error in errors)) / total
            rows.append(f"said {said:.1%}, won {real:.1%} ± {margin:.1%} ({len(errors)} games)")
    return rows


def retried(line: Line, mistake: Mistake, reshuffles: int) -> Tally:
    routes = parse_route(mistake.played), parse_route(mistake.better)
    rng = Random(f"{line.deal} {mistake.ply}")
    trial = Trial(line.position_at(mistake.ply), line.deal.suits, *routes, rng)
    for _ in range(reshuffles):
        trial.play_once(QUICK)
    return trial.tally


def trials(games: Sequence[Reviewed], most: int, reshuffles: int) -> str:
    mistakes = [(line, mistake) for line, found, _ in games for mistake in found.mistakes]
    if not (tried := Random(0).sample(mistakes, min(most, len(mistakes)))):
        return "no mistakes were tried"
    tallies = [retried(line, mistake, reshuffles) for line, mistake in tried]
    leads = [(tally.better_wins - tally.played_wins) / reshuffles for tally in tallies]
    principles = Counter(mistake.principle.value for _, mistake in mistakes)
    return (
        f"of {len(tried)} mistakes the better line won more often in {sum(x > 0 for x in leads)}"
        f" and less often in {sum(x < 0 for x in leads)}; it led by {mean(leads):.1%} against a"
        f" cost of {mean(mistake.cost for _, mistake in tried):.1%}\n  {principles.most_common()}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.teacher", description=__doc__)
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, help="only so many")
    parser.add_argument("--games", type=count, default=60, help="of a player (%(default)s)")
    parser.add_argument("--expert-games", type=count, default=1000, help="(%(default)s)")
    parser.add_argument("--mistakes", type=int, default=40, help="to try again (%(default)s)")
    parser.add_argument("--reshuffles", type=count, default=200, help="a mistake (%(default)s)")
    parser.add_argument("--seed", default="0", help="of the shuffles (%(default)s)")
    arguments = parser.parse_args()
    warm_up()
    for suits in [arguments.suits] if arguments.suits else SUIT_COUNTS:
        print(f"{suits}-suit", flush=True)
        played: list[list[Reviewed]] = []
        for name, player in PLAYERS.items():
            rng = Random(f"teacher {arguments.seed} {suits} {name}")
            games = arguments.expert_games if name == "expert" else arguments.games
            played.append([reviewed(player(shuffled(suits, rng))) for _ in range(max(2, games))])
            print(f"  {name}: {summary(played[-1])}", flush=True)
            if played[1:]:
                print(f"    above the one before in {ordered(*played[-2:]):.1%} of pairs")
        print(*(f"  {row}" for row in bands(played[-1])), sep="\n", flush=True)
        weaker = [game for games in played[:-1] for game in games]
        print(f"  {trials(weaker, arguments.mistakes, arguments.reshuffles)}", flush=True)


if __name__ == "__main__":
    main()
