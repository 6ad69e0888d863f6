"""What needs a moderator's attention."""

import datetime
import math
from collections import defaultdict
from dataclasses import dataclass

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from game.models import Daily, DailyResult
from game.services.backups import age
from game.services.dailies import schedule
from game.services.deals import bank
from game.services.stats import luck, outliers

WORKER_SILENCE = datetime.timedelta(minutes=2)
LOW_SHARE = 0.25
# A rule of thumb: nobody keeps this pace up for a whole game.
FAST_MS_A_MOVE = 400
FAST_MS = 120_000


@dataclass(frozen=True)
class Alerts:
    worker_silent: bool
    stale_backup: age.Stale | None
    # The suit counts that each day lacks.
    unfilled: dict[datetime.date, list[int]]
    low_stock: bank.Stock
    unwon: list[outliers.Outlier]
    misgraded: list[outliers.Outlier]
    too_fast: list[DailyResult]
    too_lucky: list[luck.Lucky]


def find(stock: bank.Stock, last_round: datetime.datetime | None) -> Alerts:
    unfilled = defaultdict(list)
    for day, suits in schedule.undrawn():
        unfilled[day].append(suits)
    deals = outliers.find()
    return Alerts(
        worker_silent=last_round is None or timezone.now() - last_round > WORKER_SILENCE,
        stale_backup=age.stale(),
        unfilled=dict(unfilled),
        low_stock={shelf: count for shelf, count in stock.items() if count < least_stock()},
        unwon=deals.unwon,
        misgraded=deals.misgraded,
        too_fast=_too_fast(),
        too_lucky=luck.find(),
    )


def least_stock() -> int:
    return math.ceil(LOW_SHARE * settings.BANK_SIZE)


def _too_fast() -> list[DailyResult]:
    since = timezone.localdate() - datetime.timedelta(days=outliers.RECENT_DAYS)
    recent = Daily.objects.filter(date__gt=since, voided=False)
    # The ranking's index settles this much, so only the few left are joined to their games.
    quick = DailyResult.objects.filter(daily__in=recent, hidden=False, ms__lt=FAST_MS)
    results = quick.filter(ms__lt=F("game__ply") * FAST_MS_A_MOVE)
    return list(results.select_related("daily", "game").order_by("-daily__date", "ms"))
