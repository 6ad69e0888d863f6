"""A player's own statistics, games and streaks. The number of queries is fixed."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from game.engine.deal import SUIT_COUNTS
from game.models import Daily, DailyResult, Deal, Game, Kind, Racer, Status
from game.models.codes import is_game_id
from game.models.daily import GRACE
from game.models.game import GameQuerySet
from game.runtime import messages
from game.runtime.refusal import Refusal

WEEKS = 12
ATTEMPTS_SHOWN = 10


class Streaks(NamedTuple):
    current: int
    longest: int


class Week(NamedTuple):
    monday: datetime.date
    played: int
    won: int


@dataclass(frozen=True)
class Figures:
    """For one suit count. `won`, the bests and the streaks leave assisted wins out."""

    suits: int
    played: int
    won: int
    assisted_wins: int
    best_score: int | None
    best_ms: int | None
    streaks: Streaks
    weeks: list[Week]

    @property
    def win_rate(self) -> float:
        return self.won / self.played if self.played else 0


def games_of(player: str | None) -> GameQuerySet:
    """The player's attempts, the latest first."""
    games = Game.objects.attempts().filter(player=player or "")
    return (
        games.select_related("deal", "deal__daily", "deal__race")
        .defer("moves")
        .order_by("-played_at")
    )


def attempts_on(player: str | None, deal: Deal) -> list[Game]:
    return list(games_of(player).filter(deal=deal)[:ATTEMPTS_SHOWN])


def owns(player: str | None, game_id: str) -> bool:
    return is_game_id(game_id) and Game.objects.filter(id=game_id, player=player or "").exists()


def won_game(game_id: str) -> Game:
    wins = Game.objects.filter(status=Status.WON, player__isnull=False)
    game = wins.filter(id=game_id).first() if is_game_id(game_id) else None
    if game is None:
        raise Refusal("not_found", messages.NO_GAME)
    return game


def figures(player: str | None) -> list[Figures]:
    columns = ("deal__suits", "status", "assisted", "score", "clock_ms", "started_at")
    rows = list(
        games_of(player).exclude(kind=Kind.RACE).reverse().values_list(*columns, named=True)
    )
    found = []
    for suits in SUIT_COUNTS:
        games = [row for row in rows if row.deal__suits == suits]
        wins = [game for game in games if game.status == Status.WON]
        own = [win for win in wins if not win.assisted]
        # An open game and an assisted win neither lengthen a streak nor end it.
        decided = (
            g
            for g in games
            if g.status == Status.GIVEN_UP or (g.status == Status.WON and not g.assisted)
        )
        found.append(
            Figures(
                suits=suits,
                played=len(games),
                won=len(own),
                assisted_wins=len(wins) - len(own),
                best_score=max((win.score for win in own), default=None),
                best_ms=min((win.clock_ms for win in own), default=None),
                streaks=_streaks(game.status == Status.WON for game in decided),
                weeks=_weeks([game.started_at for game in games], [win.started_at for win in own]),
            )
        )
    return found


def race_figures(player: str | None) -> dict[str, int]:
    return Racer.objects.filter(player=player or "", game__isnull=False).aggregate(
        # A merged player may have run one race in two browsers.
        raced=Count("race", distinct=True),
        finished=Count("race", distinct=True, filter=Q(finish__isnull=False)),
        won=Count("race", filter=Q(finish=1)),
    )


def daily_streaks(player: str | None) -> Streaks:
    """Days in a row with a ranked win on any daily."""
    won = set(DailyResult.objects.filter(player=player or "").values_list("daily__date", flat=True))
    if not won:
        return Streaks(0, 0)
    first = min(won)
    excused = set(Daily.objects.filter(date__gte=first, voided=True).values_list("date", flat=True))
    # A day that can still be won has not been missed.
    now = timezone.localtime()
    excused |= {now.date(), timezone.localdate(timezone.now() - GRACE)}
    days = (first + datetime.timedelta(days=n) for n in range((now.date() - first).days + 1))
    return _streaks(day in won for day in days if day in won or day not in excused)


def dailies_won(player: str | None, first: datetime.date, last: datetime.date) -> set[int]:
    """The ids of the dailies of those days that the player has won, ranked or not."""
    wins = Game.objects.filter(player=player or "", status=Status.WON)
    return set(
        wins.filter(deal__daily__date__range=(first, last)).values_list("deal__daily", flat=True)
    )


def usual_suits(player: str | None) -> int:
    """Those of the player's latest daily, or else of their latest game."""
    games = Game.objects.filter(player=player or "").order_by("-played_at")
    suits = games.values_list("deal__suits", flat=True)
    return suits.filter(kind=Kind.DAILY, started_at__isnull=False).first() or suits.first() or 1


def _streaks(outcomes: Iterable[bool]) -> Streaks:
    current = longest = 0
    for won in outcomes:
        current = current + 1 if won else 0
        longest = max(longest, current)
    return Streaks(current, longest)


def _weeks(
    played: list[datetime.datetime | None], won: list[datetime.datetime | None]
) -> list[Week]:
    def monday(moment: datetime.datetime | None) -> datetime.date:
        day = timezone.localdate(moment)
        return day - datetime.timedelta(days=day.weekday())

    plays, wins = Counter(map(monday, played)), Counter(map(monday, won))
    mondays = (monday(None) - datetime.timedelta(weeks=back) for back in reversed(range(WEEKS)))
    return [Week(day, plays[day], wins[day]) for day in mondays]
