"""How good the visible table is. Lower is better throughout."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.engine.cards import KING
from game.engine.sketch import CACHED_COLUMNS, UNKNOWN, Sketch, rank

OFF_SUIT = 40
BREAK = 70
ON_HIDDEN = 110
ON_FLOOR = 70
KING_ON_FLOOR = 50
CARD = 4


class Standing(NamedTuple):
    """Compared field by field. Every plan lowers it, which is why hints cannot circle."""

    # No table move raises these three, so a move that lowers one can never be taken back.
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
    cards = column.lstrip(b"\0")
    cost = CARD * len(column)
    if not cards:
        return cost
    if column[0] == UNKNOWN:
        cost += ON_HIDDEN
    else:
        cost += KING_ON_FLOOR if rank(cards[0]) == KING else ON_FLOOR
    for under, over in pairwise(cards):
        if under != over + 1:
            cost += OFF_SUIT if rank(under) == rank(over) + 1 else BREAK
    return cost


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
