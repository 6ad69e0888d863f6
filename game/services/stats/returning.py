"""Who plays on each day, and whether the new players come back.

A day's *players* began a game on it, and the *new* ones had begun none before. The worker counts
the days from scratch, so games that arrive late and players who are merged come out right.
"""

import datetime
from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.utils import timezone

from game.engine.days import end_of, midnight
from game.models import Game, Player, PlayerFigures
from game.services.stats.counting import wilson_interval
from game.services.stats.dashboard import CHART_DAYS

COUNTED_EVERY = datetime.timedelta(minutes=10)
_DAY, _WEEK = datetime.timedelta(days=1), datetime.timedelta(days=7)


@dataclass(frozen=True)
class Retention:
    new: int
    returned: int

    @property
    def share(self) -> float | None:
        return self.returned / self.new if self.new else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.returned, self.new)


@dataclass(frozen=True)
class Audience:
    # Oldest first, and today last.
    days: list[PlayerFigures]
    after_day: Retention
    after_week: Retention


def count() -> None:
    days = _days()
    players = {day: _players_of(day) for day in days}
    # Today is not over, so it cannot yet say who stayed away.
    ended = {day: players[day] for day in days[:-1]}
    seen, rows = _veterans(days[0]), []
    for day in days:
        new = players[day] - seen
        seen |= new
        after_day, after_week = (
            len(new & ended[later]) if later in ended else None
            for later in (day + _DAY, day + _WEEK)
        )
        rows.append(PlayerFigures(day, len(players[day]), len(new), after_day, after_week))
    PlayerFigures.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["date"],
        update_fields=["players", "new", "after_day", "after_week"],
    )


def audience() -> Audience:
    dates = _days()
    counted = PlayerFigures.objects.in_bulk(dates)
    days = [counted.get(date) or PlayerFigures(date, 0, 0) for date in dates]
    return Audience(
        days,
        after_day=_retention([(day.new, day.after_day) for day in days]),
        after_week=_retention([(day.new, day.after_week) for day in days]),
    )


def _retention(days: list[tuple[int, int | None]]) -> Retention:
    known = [(new, returned) for new, returned in days if returned is not None]
    return Retention(sum(new for new, _ in known), sum(returned for _, returned in known))


def _days() -> list[datetime.date]:
    today = timezone.localdate()
    return [today - ago * _DAY for ago in reversed(range(CHART_DAYS))]


def _players_of(day: datetime.date) -> set[str]:
    begun = Game.objects.attempts().filter(
        started_at__gte=midnight(day), started_at__lt=end_of(day)
    )
    # Sifted here, or SQLite may walk the whole index of players instead.
    return {key for key in begun.values_list("player", flat=True) if key}


def _veterans(since: datetime.date) -> set[str]:
    """Those who have played both before that day and since."""
    lately = Game.objects.attempts().filter(started_at__gte=midnight(since)).values("player")
    earlier = Game.objects.attempts().filter(player=OuterRef("key"), started_at__lt=midnight(since))
    return set(Player.objects.filter(Exists(earlier), key__in=lately).values_list("key", flat=True))
