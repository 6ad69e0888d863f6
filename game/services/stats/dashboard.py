"""The state of the site at a glance, read from figures that the worker keeps ready."""

import datetime
from dataclasses import dataclass

from django.utils import timezone

from game.engine.deal import SUIT_COUNTS
from game.models import Daily, DayFigures, DealFigures, Game, Heartbeat
from game.services.dailies.board import PLAYING_WITHIN

CHART_DAYS = 30


@dataclass(frozen=True)
class Today:
    suits: int
    daily: Daily | None
    figures: DealFigures | None


def todays_dailies() -> list[Today]:
    drawn = Daily.objects.filter(date=timezone.localdate()).select_related("deal__figures")
    found = {d.suits: Today(d.suits, d, getattr(d.deal, "figures", None)) for d in drawn}
    return [found.get(suits) or Today(suits, None, None) for suits in SUIT_COUNTS]


def players_online() -> int:
    recent = Game.objects.filter(played_at__gte=timezone.now() - PLAYING_WITHIN)
    # Filtered here, or SQLite may walk the index of players or of first moves instead.
    return len({key for key, began in recent.values_list("player", "started_at") if key and began})


def games_by_day() -> dict[int, list[tuple[datetime.date, int, int]]]:
    """For each suit count: every day, its games and their wins, oldest first."""
    today = timezone.localdate()
    days = [today - datetime.timedelta(days=ago) for ago in reversed(range(CHART_DAYS))]
    rows = DayFigures.objects.filter(date__gte=days[0])
    counts = {(row.suits, row.date): (row.games, row.wins) for row in rows}
    return {
        suits: [(day, *counts.get((suits, day), (0, 0))) for day in days] for suits in SUIT_COUNTS
    }


def last_round() -> datetime.datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()
