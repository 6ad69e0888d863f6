"""Whether people win the easier grades more often, by each player's first try on a deal."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from django.db.models import Count, FloatField, Sum
from django.db.models.functions import Cast

from game.engine.deal import SUIT_COUNTS
from game.models import DealFigures, Difficulty

LEAST_PLAYERS, LEAST_DEALS = 100, 10
_Z = 1.96


@dataclass(frozen=True)
class Rate:
    deals: int = 0
    players: int = 0
    share: float | None = None
    variance: float = 0


@dataclass(frozen=True)
class Agreement:
    suits: int
    # The easiest grade first.
    rates: list[Rate]

    @property
    def verdict(self) -> Literal["few", "agree", "disagree", "unclear"]:
        if any(rate.share is None for rate in self.rates):
            return "few"
        steps = [_step(easier, harder) for easier, harder in pairwise(self.rates)]
        return "disagree" if min(steps) < 0 else "agree" if min(steps) > 0 else "unclear"


def agreement() -> list[Agreement]:
    won, tried = Cast("first_try_wins", FloatField()), Cast("players", FloatField())
    sums = DealFigures.objects.values_list("deal__suits", "deal__difficulty").annotate(
        deals=Count("deal"),
        tried=Sum("players"),
        won=Sum(won),
        won_squared=Sum(won * won),
        product=Sum(won * tried),
        tried_squared=Sum(tried * tried),
    )
    rates = {(suits, grade): _rate(*rest) for suits, grade, *rest in sums}
    return [
        Agreement(suits, [rates.get((suits, grade), Rate()) for grade in Difficulty.grades()])
        for suits in SUIT_COUNTS
    ]


def _rate(
    deals: int, tried: int, won: float, won_squared: float, product: float, tried_squared: float
) -> Rate:
    """The error is taken over deals, since the players of one deal share its cards."""
    if deals < LEAST_DEALS or tried < LEAST_PLAYERS:
        return Rate(deals, tried)
    share = won / tried
    spread = max(0, won_squared - 2 * share * product + share**2 * tried_squared)
    return Rate(deals, tried, share, spread / tried**2 * deals / (deals - 1))


def _step(easier: Rate, harder: Rate) -> int:
    """1 if the easier grade is surely won more often, -1 if less often, and otherwise 0."""
    lead = (easier.share or 0) - (harder.share or 0)
    margin = _Z * math.sqrt(easier.variance + harder.variance)
    return (lead > margin) - (lead < -margin)
