"""Verified deals that a browser fetches ahead. One counts nowhere until a game begins on it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.models import Deal, Difficulty, Shelf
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


def fetch(
    player: str, address: str, wanted: Sequence[Want], held: Sequence[str]
) -> tuple[list[Spare], list[str]]:
    """New spares, and those of the held ones that are no longer dealt."""
    limits.spend(limits.SPARES, address)
    counts = {(want.suits, want.difficulty): want.count for want in wanted}
    spares = [
        Spare(deal.code, deal.suits, deal.difficulty, deal.par, deal.cards)
        for (suits, difficulty), count in counts.items()
        for deal in bank.offer(player, suits, difficulty, count, held)
    ]
    return spares, _retired(held)


def _retired(held: Sequence[str]) -> list[str]:
    dealt = set(Deal.objects.filter(code__in=held, shelf=Shelf.POOL).values_list("code", flat=True))
    return [code for code in held if code not in dealt]
