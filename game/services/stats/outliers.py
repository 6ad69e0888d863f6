"""Verified deals whose results are too far from those of their peers to be chance.

One player's retries are not independent, so these tests count each player once, by their first
try. A game that is still open counts in the deal's favour.
"""

import datetime
import math
from collections import Counter
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from django.utils import timezone

from game.engine.states import GRADES
from game.models import Daily, DealFigures, Shelf
from game.services.stats.counting import wilson_interval

LEAST_PLAYERS = 20
LEAST_PEERS = 100
RECENT_DAYS = 7
# For each test, the chance of a false alarm on any deal at all. The deals share it.
FALSE_ALARM = 0.05


class Tried(NamedTuple):
    code: str
    suits: int
    grade: str
    shelf: str
    players: int
    wins: int
    first_try_wins: int
    still_open: int


@dataclass(frozen=True)
class Outlier:
    deal: Tried
    # The grade that it was held against, and that grade's share of first tries won if known.
    peer_grade: str
    peer_rate: float | None

    @property
    def rate(self) -> float:
        return self.deal.first_try_wins / self.deal.players


class Outliers(NamedTuple):
    unwon: list[Outlier]
    misgraded: list[Outlier]


class _Peers:
    def __init__(self, deals: list[Tried]) -> None:
        self._players: Counter[tuple[int, str]] = Counter()
        self._wins: Counter[tuple[int, str]] = Counter()
        for deal in deals:
            self._players[deal.suits, deal.grade] += deal.players
            self._wins[deal.suits, deal.grade] += deal.first_try_wins

    def rate(self, deal: Tried, grade: str) -> float | None:
        """Of the other deals with its suits and this grade, if enough have played them."""
        players, wins = self._players[deal.suits, grade], self._wins[deal.suits, grade]
        if grade == deal.grade:
            players, wins = players - deal.players, wins - deal.first_try_wins
        return wins / players if players >= LEAST_PEERS else None


def find() -> Outliers:
    """The most played first."""
    tried = _well_tried()
    peers, found = _Peers(tried), Outliers([], [])
    since = timezone.localdate() - datetime.timedelta(days=RECENT_DAYS)
    dailies = Daily.objects.filter(date__gt=since, voided=False)
    recent = set(dailies.values_list("deal", flat=True))
    # A warning about a deal that is no longer dealt would never go away.
    dealt = [deal for deal in tried if deal.shelf == Shelf.POOL or deal.code in recent]
    chance = FALSE_ALARM / max(1, len(dealt))
    z = NormalDist().inv_cdf(1 - chance / 2)
    for deal in sorted(dealt, key=lambda deal: -deal.players):
        if outlier := _unwon(deal, peers, chance):
            found.unwon.append(outlier)
        elif outlier := _misgraded(deal, peers, z):
            found.misgraded.append(outlier)
    return found


def _well_tried() -> list[Tried]:
    rows = DealFigures.objects.filter(players__gte=LEAST_PLAYERS).values_list(
        *("deal", "deal__suits", "deal__difficulty", "deal__shelf"),
        *("players", "wins", "first_try_wins", "still_open"),
    )
    return [deal for deal in map(Tried._make, rows) if deal.grade in GRADES]


def _unwon(deal: Tried, peers: _Peers, chance: float) -> Outlier | None:
    lost = deal.players - deal.still_open
    if deal.wins or lost < LEAST_PLAYERS:
        return None
    rate = peers.rate(deal, deal.grade)
    # A young site has nothing to compare with, and few enough deals to look at each.
    # Nor do peers that nobody has won excuse a deal, or two bad ones would hide each other.
    if rate and math.pow(1 - rate, lost) >= chance:
        return None
    return Outlier(deal, deal.grade, rate)


def _misgraded(deal: Tried, peers: _Peers, z: float) -> Outlier | None:
    """Surely harder than the next harder grade, or easier than the next easier one."""
    own = peers.rate(deal, deal.grade)
    if own is None:
        return None
    at = GRADES.index(deal.grade)
    # If the two grades are in the wrong order as a whole, that is no one deal's fault.
    for grade in GRADES[:at][-1:]:
        rate = peers.rate(deal, grade)
        at_best = min(deal.players, deal.first_try_wins + deal.still_open)
        if rate is not None and wilson_interval(at_best, deal.players, z)[1] < rate < own:
            return Outlier(deal, grade, rate)
    for grade in GRADES[at + 1 : at + 2]:
        rate = peers.rate(deal, grade)
        if (
            rate is not None
            and own < rate < wilson_interval(deal.first_try_wins, deal.players, z)[0]
        ):
            return Outlier(deal, grade, rate)
    return None
