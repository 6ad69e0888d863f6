"""Where every card lies at one moment."""

from typing import NamedTuple

from game.engine.cards import Card
from game.engine.deal import Deal

COLUMNS = 10
RUN_LENGTH = 13
RUNS_TO_WIN = 8
OPENING_CARDS = 54
OPENING_SCORE = 500

Pile = tuple[Card, ...]


class Column(NamedTuple):
    """Both piles run toward the free end."""

    hidden: Pile
    cards: Pile


class Position(NamedTuple):
    columns: tuple[Column, ...]
    stock: Pile
    completed: tuple[Pile, ...]
    score: int

    @property
    def won(self) -> bool:
        return len(self.completed) == RUNS_TO_WIN


def opening(deal: Deal) -> Position:
    piles = (deal.cards[index:OPENING_CARDS:COLUMNS] for index in range(COLUMNS))
    columns = tuple(Column(pile[:-1], pile[-1:]) for pile in piles)
    return Position(columns, deal.cards[OPENING_CARDS:], (), OPENING_SCORE)
