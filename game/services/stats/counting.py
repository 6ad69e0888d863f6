"""Keeps the statistics of deals and days up to date with the games.

An *attempt* is a game with a first move. It is *abandoned* if given up, or for as long as its
player has left it, and otherwise *still open*. The win rate is wins, assisted ones too, over all
attempts. Medians are of wins. Undo and hint use are the shares of attempts that had any.
"""

import datetime
import math
import statistics
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import CharField, Count, Q, Value
from django.db.models.functions import Concat
from django.utils import timezone

from game.engine.days import end_of, midnight
from game.engine.states import UNFINISHED, Status
from game.models import DayFigures, DealFigures, Game, Heartbeat

T = TypeVar("T")

# Most who lose just leave, and a daily cannot even be given up. A warning is of use only while the
# deal is being played, so the wait is short, and the next move opens the game again.
ABANDONED_AFTER = datetime.timedelta(minutes=15)
_BATCH = 500
# The normal distribution's, for 95% confidence.
_Z = 1.96
_COLUMNS = (
    *("deal", "player", "repeat", "status", "assisted", "score", "ply", "clock_ms"),
    *("undos", "hints", "played_at"),
)
# Play raises the revision; forgetting a player, or joining two, changes the owner.
_STAMP = Concat("id", "revision", Value(":"), "player", output_field=CharField())


def refresh() -> None:
    now = timezone.now()
    uncounted = Game.objects.filter(counted=False).annotate(stamp=_STAMP)
    changed = list(uncounted.values_list("id", "stamp", "deal", "started_at"))
    begun = [(deal, started_at) for _, _, deal, started_at in changed if started_at]
    due = DealFigures.objects.filter(due_at__lte=now).values_list("deal", flat=True)
    for codes in _batches(sorted({*due, *(deal for deal, _ in begun)})):
        count_deals(codes)
    for day in {timezone.localdate(started_at) for _, started_at in begun}:
        count_day(day)
    # Marked last, so that a crash loses nothing; and only if unchanged, so that no write is missed.
    for games in _batches(changed):
        ids, stamps, *_ = zip(*games, strict=True)
        # A row that a checkpoint holds is changing anyway, and waiting for it could deadlock.
        with transaction.atomic():
            unchanged = uncounted.filter(id__in=ids, stamp__in=stamps)
            locked = unchanged.select_for_update(skip_locked=True).values_list("id", flat=True)
            Game.objects.filter(id__in=list(locked)).update(counted=True)
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})


def abandoned() -> Q:
    """The attempts that count as abandoned."""
    idle = Q(status__in=UNFINISHED, played_at__lte=timezone.now() - ABANDONED_AFTER)
    return Q(status=Status.GIVEN_UP) | idle


def count_deals(codes: Collection[str]) -> None:
    games = defaultdict(list)
    attempts = Game.objects.attempts().filter(deal__in=codes).order_by("started_at")
    for game in attempts.values_list(*_COLUMNS, named=True):
        games[game.deal].append(game)
    fields = [field.name for field in DealFigures._meta.fields if field.name != "deal"]
    DealFigures.objects.bulk_create(
        [_figures_of(code, games[code]) for code in sorted(games)],
        update_conflicts=True,
        unique_fields=["deal"],
        update_fields=fields,
    )


def count_day(day: datetime.date) -> None:
    begun = Game.objects.attempts().filter(
        started_at__gte=midnight(day), started_at__lt=end_of(day)
    )
    counts = begun.values_list("deal__suits").annotate(
        games=Count("id"), wins=Count("id", filter=Q(status=Status.WON))
    )
    DayFigures.objects.bulk_create(
        [
            DayFigures(date=day, suits=suits, games=n, wins=wins)
            for suits, n, wins in sorted(counts)
        ],
        update_conflicts=True,
        unique_fields=["date", "suits"],
        update_fields=["games", "wins"],
    )


def wilson_interval(wins: int, attempts: int, z: float = _Z) -> tuple[float, float]:
    """Unlike the textbook interval, it stays honest with few attempts or none won."""
    middle = wins + z**2 / 2
    spread = z * math.sqrt(wins * (attempts - wins) / attempts + z**2 / 4)
    whole = attempts + z**2
    return max(0, (middle - spread) / whole), min(1, (middle + spread) / whole)


def _figures_of(code: str, games: Sequence[Any]) -> DealFigures:
    """`games` are in the order in which they were begun."""
    seen, first_tries = set(), []
    for game in games:
        # A forgotten player's games have no owner, and only `repeat` tells of an earlier one.
        if not (game.player in seen if game.player else game.repeat):
            first_tries.append(game)
            seen.add(game.player)
    wins = [game for game in games if game.status == Status.WON]
    dues = [game.played_at + ABANDONED_AFTER for game in games if game.status in UNFINISHED]
    dues = [due for due in dues if due > timezone.now()]
    low, high = wilson_interval(len(wins), len(games))
    return DealFigures(
        deal_id=code,
        players=len(first_tries),
        attempts=len(games),
        wins=len(wins),
        first_try_wins=sum(game.status == Status.WON and not game.assisted for game in first_tries),
        abandoned=len(games) - len(wins) - len(dues),
        still_open=len(dues),
        win_rate=len(wins) / len(games),
        win_rate_low=low,
        win_rate_high=high,
        median_score=_median([win.score for win in wins]),
        median_moves=_median([win.ply for win in wins]),
        median_ms=_median([win.clock_ms for win in wins]),
        undo_share=sum(game.undos > 0 for game in games) / len(games),
        hint_share=sum(game.hints > 0 for game in games) / len(games),
        last_played_at=max(game.played_at for game in games),
        due_at=min(dues, default=None),
    )


def _median(values: list[int]) -> float | None:
    return statistics.median(values) if values else None


def _batches(items: list[T]) -> list[list[T]]:
    return [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]
