"""Luck: the chance after the cards that came, less its mean over the cards that could have come.

Both come from the same judge, so luck averages zero however the judge errs.
"""

from collections.abc import Iterator
from itertools import groupby
from random import Random

from game.engine.moves import Move, StockDeal
from game.engine.position import Position
from game.engine.rules import play
from game.engine.sketch import UNKNOWN, byte_of, rank
from game.solver.expert.odds import chance_of
from game.solver.expert.sight import Sight, sight_of
from game.solver.expert.trial import reshuffled
from game.solver.review.judge import Judge

_RESHUFFLES = 16


def luck_of(judge: Judge, position: Position, move: Move, suits: int) -> float:
    """Of a move that shows cards."""
    actual = chance_of(judge.score(sight_of(play(position, move), suits)))
    return actual - expected_after(judge, position, move, suits)


def expected_after(judge: Judge, position: Position, move: Move, suits: int) -> float:
    outcomes = _outcomes(position, move, suits)
    return sum(share * chance_of(judge.score(sight)) for share, sight in outcomes)


def _outcomes(position: Position, move: Move, suits: int) -> Iterator[tuple[float, Sight]]:
    """Some of the tables that the move could lead to, each with the share that it stands for."""
    sight = sight_of(position, suits)
    # Seeded by what is seen, so that the same game always gets the same review.
    rng = Random(repr(sight))
    if not isinstance(move, StockDeal):
        sight = sight.after(move)
        turned = [at for at, column in enumerate(sight.sketch) if column[-1:] == bytes([UNKNOWN])]
        if len(turned) == 1:
            yield from _each_rank(position, sight, turned[0], rng)
            return
    for _ in range(_RESHUFFLES):
        yield 1 / _RESHUFFLES, sight_of(play(reshuffled(position, rng), move), suits)


def _each_rank(
    position: Position, sight: Sight, at: int, rng: Random
) -> Iterator[tuple[float, Sight]]:
    """One card of each rank that is unseen, as the rank matters far more than the suit."""
    hidden = (card for column in position.columns for card in column.hidden)
    unseen = sorted(map(byte_of, (*position.stock, *hidden)), key=lambda card: (rank(card), card))
    for _, same_rank in groupby(unseen, rank):
        cards, columns = list(same_rank), list(sight.sketch)
        columns[at] = columns[at][:-1] + bytes([rng.choice(cards)])
        yield len(cards) / len(unseen), sight._replace(sketch=tuple(columns))
