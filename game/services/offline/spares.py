"""Verified deals that a browser fetches ahead. One counts nowhere until a game begins on it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.models import Difficulty
from game.runtime import limits
from game.services.deals import bank

MOST_OF_A_KIND = 5


class Want(Struct, frozen=True):
    suits: Literal[1, 2, 4]
    difficulty: Difficulty
    count: Annotated[int, Meta(ge=1, le=MOST_OF_A_KIND)]


class Spare(Struct, frozen=True):
    deal: str
    suits: int
    difficulty: str
    par: int | None
    cards: str


def fetch(player: str, address: str, wanted: Sequence[Want], held: Sequence[str]) -> list[Spare]:
    limits.spend(limits.SPARES, address)
    counts = {(want.suits, want.difficulty): want.count for want in wanted}
    return [
        Spare(deal.code, deal.suits, deal.difficulty, deal.par, deal.cards)
        for (suits, difficulty), count in counts.items()
        for deal in bank.offer(player, suits, difficulty, count, held)
    ]
