"""Finds the strategy page's positions, and writes them to game/web/worked_positions.json.

Each comes from a game of the beginner's, at a point where the expert would play otherwise.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from itertools import accumulate, islice, pairwise
from random import Random
from typing import NamedTuple

from game.engine.beginner import beginners_move
from game.engine.deal import shuffled
from game.engine.line import Line
from game.engine.moves import STOCK_DEAL, Move, format_route
from game.engine.position import Position
from game.engine.rules import play, play_route
from game.solver.expert.player import QUICK, STANDARD, Game, decisions, play_out
from game.solver.expert.trial import Tally, Trial
from game.solver.review.decision import judged
from game.solver.review.judge import Judge
from game.web.worked_positions import SOURCE, Worked, positions

DEALS = 200
SHORTLIST = 5
SHORTLIST_RESHUFFLES = 40
RESHUFFLES = 500
# More would not fit a paragraph, or a picture on a phone.
MOST_MOVES = 5
MOST_FACE_UP = 9


class Fork(NamedTuple):
    line: Line
    tempting: Move
    better: tuple[Move, ...]


def _hidden(position: Position) -> int:
    return sum(len(column.hidden) for column in position.columns)


def _empty(position: Position) -> int:
    return sum(not column.cards for column in position.columns)


def _both_turn_a_card(fork: Fork) -> bool:
    here = fork.line.position
    routes = [fork.tempting], fork.better
    return all(_hidden(play_route(here, route)) < _hidden(here) for route in routes)


def order_matters(fork: Fork) -> bool:
    return _both_turn_a_card(fork) and not _empty(fork.line.position) and len(fork.better) <= 3


def empty_column_is_reused(fork: Fork) -> bool:
    here = fork.line.position
    filled = _empty(here) == 1 and not _empty(play_route(here, [fork.tempting]))
    counts = [_empty(position) for position in accumulate(fork.better, play, initial=here)]
    return filled and _both_turn_a_card(fork) and (0, 1) in pairwise(counts)


def deal_can_wait(fork: Fork) -> bool:
    return fork.tempting == STOCK_DEAL and STOCK_DEAL not in fork.better


LESSONS: dict[int, Callable[[Fork], bool]] = {
    1: order_matters,
    2: empty_column_is_reused,
    4: deal_can_wait,
}


def forks(suits: int, seed: int) -> Iterator[Fork]:
    line = Line.of(shuffled(suits, Random(f"worked {seed}")))
    while (here := line.position).stock and (tempting := beginners_move(here)):
        after = line.play(tempting)
        shows_a_card = tempting == STOCK_DEAL or _hidden(after.position) < _hidden(here)
        tallest = max(len(column.cards) for column in here.columns)
        if line.ply and shows_a_card and tallest <= MOST_FACE_UP:
            better, _ = next(decisions(here, suits))
            if 1 < len(better) <= MOST_MOVES and better[0] != tempting:
                yield Fork(line, tempting, better)
        line = after


def finish(fork: Fork) -> Game:
    """The reader gets the real cards, so the expert's line must win with them."""
    return play_out(fork.line.position, fork.line.deal.suits)


def loss(fork: Fork) -> float:
    line = fork.line.play(fork.tempting)
    return judged(Judge(line.deal.suits, STANDARD), line, range(line.ply - 1, line.ply)).cost


def tried(fork: Fork, reshuffles: int, seed: str) -> Tally:
    line = fork.line
    trial = Trial(line.position, line.deal.suits, [fork.tempting], fork.better, Random(seed))
    for _ in range(reshuffles):
        trial.play_once(QUICK)
    return trial.tally


def find(suits: int) -> Fork:
    suitable = [
        fork for seed in range(DEALS) for fork in forks(suits, seed) if LESSONS[suits](fork)
    ]
    won = (fork for fork in sorted(suitable, key=loss, reverse=True) if finish(fork).won)
    shortlist = islice(won, SHORTLIST)
    return max(shortlist, key=lambda fork: tried(fork, SHORTLIST_RESHUFFLES, "choice").lead)


def revisited(worked: Worked) -> Fork:
    better, _ = next(decisions(worked.line.position, worked.line.deal.suits))
    return Fork(worked.line, worked.tempting, better)


def measured(fork: Fork) -> dict[str, object]:
    # Not the reshuffles on which the position was chosen for doing well.
    tally = tried(fork, RESHUFFLES, "result")
    print(f"{fork.line.deal.suits}-suit: {tally}, {tally.lead:.1f} standard errors")
    return {
        "deal": str(fork.line.deal),
        "before": format_route(fork.line.moves()),
        "tempting": str(fork.tempting),
        "better": format_route(fork.better),
        "win": format_route(finish(fork).route),
        "reshuffles": tally.reshuffles,
        "tempting_wins": tally.played_wins,
        "better_wins": tally.better_wins,
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.worked_positions", description=__doc__
    )
    parser.add_argument("--keep", action="store_true", help="measure the same positions again")
    chosen = map(revisited, positions()) if parser.parse_args().keep else map(find, LESSONS)
    SOURCE.write_text(json.dumps(list(map(measured, chosen)), indent=2) + "\n")


if __name__ == "__main__":
    main()
