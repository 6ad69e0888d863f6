"""How good the visible table is. Lower is better throughout."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.engine.cards import KING
from game.engine.sketch import CACHED_COLUMNS, UNKNOWN, Sketch, rank

# What a group costs, by what it lies on. Tuned by following hints on shuffled deals.
ON_HIDDEN = 205  # Moving it turns a card.
ON_OTHER_SUIT = 87  # Less its rank. Dearer than a break: it looks tidy but cannot move as one.
ON_WRONG_RANK = 75  # A break.
ON_FLOOR = 70  # Moving it empties a column.
KING_ON_FLOOR = 55  # A king has nowhere better to be.
# Every card on the table costs a little, which is what rewards a completed run.
CARD = 7
# Times a group's length squared: one long group is nearer to a run than two short ones.
LENGTH_BONUS = 1


class Standing(NamedTuple):
    """Compared field by field. Every plan lowers it, which is why hints cannot circle."""

    # The stage. No table move raises it, so a move that lowers it cannot be played back.
    cards: int
    covered: int
    breaks: int

    columns_in_use: int
    cost: int

    @property
    def stage(self) -> tuple[int, int, int]:
        return self.cards, self.covered, self.breaks


def standing(sketch: Sketch) -> Standing:
    return Standing(*map(sum, zip(*map(_column_standing, sketch), strict=True)))


@lru_cache(CACHED_COLUMNS)
def column_cost(column: bytes) -> int:
    cost = CARD * len(column)
    starts = [
        at
        for at, card in enumerate(column)
        if card != UNKNOWN and (at == 0 or column[at - 1] != card + 1)
    ]
    for start, end in pairwise([*starts, len(column)]):
        cost += _footing_cost(column, start) - LENGTH_BONUS * (end - start) ** 2
    return cost


def _footing_cost(column: bytes, start: int) -> int:
    """The cost of the group that begins at `start`, by what it lies on."""
    highest = rank(column[start])
    if start == 0:
        return KING_ON_FLOOR if highest == KING else ON_FLOOR
    under = column[start - 1]
    if under == UNKNOWN:
        return ON_HIDDEN
    return ON_OTHER_SUIT - highest if rank(under) == highest + 1 else ON_WRONG_RANK


@lru_cache(CACHED_COLUMNS)
def _column_standing(column: bytes) -> Standing:
    return Standing(
        cards=len(column),
        # A face-down card at the free end is as good as turned.
        covered=column[:-1].count(UNKNOWN),
        breaks=sum(rank(under) != rank(over) + 1 for under, over in pairwise(column.lstrip(b"\0"))),
        columns_in_use=1 if column else 0,
        cost=column_cost(column),
    )
