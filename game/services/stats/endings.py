"""How the attempts on one deal have ended."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Case, Count, Q, When
from django.db.models.functions import Left

from game.engine.deal import DEAL_SIZE
from game.engine.position import COLUMNS, OPENING_CARDS
from game.engine.states import Status
from game.models import Game
from game.services.play import furthest
from game.services.stats.counting import abandoned

STOCK_DEALS = (DEAL_SIZE - OPENING_CARDS) // COLUMNS


class Endings(NamedTuple):
    # Wins by their score, and abandoned games by how many times the stock had been dealt.
    scores: Counter[int]
    stock_deals: Counter[int]


def of_deal(code: str) -> Endings:
    """One pass for both, since a daily may have a hundred thousand games."""
    attempts = Game.objects.attempts().filter(deal=code)
    rows = attempts.values_list(
        Case(When(Q(status=Status.WON), then="score")),
        Case(When(abandoned(), then="stock")),
        Case(When(abandoned(), then=Left("furthest", furthest.HEAD_LENGTH))),
    )
    endings = Endings(Counter(), Counter())
    for score, stock, noted, count in rows.annotate(games=Count("*")):
        if score is not None:
            endings.scores[score] += count
        elif stock is not None:
            # Whoever is stuck on a daily often goes back to its start before leaving.
            least = min(stock, furthest.stock_in(noted)) if noted else stock
            endings.stock_deals[STOCK_DEALS - least // COLUMNS] += count
    return endings
