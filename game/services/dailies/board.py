"""A daily's results: its top lists, and where one result stands among them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from game.models import Daily, DailyResult, Game
from game.models.names import shown_name

TOP = 10
# Someone is playing if they have moved this recently.
PLAYING_WITHIN = timedelta(minutes=5)


@dataclass(frozen=True)
class Entry:
    place: int
    name: str
    score: int
    ms: int
    flawless: bool
    # The result's, by which a page finds its reader's row on a list that is the same for all.
    id: int = 0


@dataclass(frozen=True)
class Board:
    playing: int
    won: int
    top: list[Entry]
    top_flawless: list[Entry]
    voided: bool


EMPTY = Board(0, 0, [], [], voided=False)


@dataclass(frozen=True)
class Standing:
    place: int
    among: int
    # The share of the other winners who did worse; None while there are no others.
    percentile: int | None


def ranked(daily: Daily | int) -> QuerySet[DailyResult]:
    return DailyResult.objects.filter(daily=daily, hidden=False).order_by("-score", "ms", "id")


def top(daily: Daily, *, only_flawless: bool = False) -> list[Entry]:
    results = ranked(daily).filter(flawless=True) if only_flawless else ranked(daily)
    rows = results.values_list("player__name", "score", "ms", "flawless", "id")[:TOP]
    return [
        Entry(place, shown_name(name), score, ms, flawless, key)
        for place, (name, score, ms, flawless, key) in enumerate(rows, start=1)
    ]


def board(daily: Daily) -> Board:
    recent = Game.objects.filter(deal=daily.deal_id, played_at__gte=timezone.now() - PLAYING_WITHIN)
    playing = recent.attempts().unfinished().count()
    if Daily.objects.filter(pk=daily.pk, voided=True).exists():
        return Board(playing, 0, [], [], voided=True)
    tops = top(daily), top(daily, only_flawless=True)
    return Board(playing, ranked(daily).count(), *tops, voided=False)


def result_of(daily: Daily, player: str | None) -> DailyResult | None:
    return None if daily.voided else daily.results.filter(player=player or "").first()


def standing(result: DailyResult, *, only_flawless: bool = False) -> Standing:
    results = ranked(result.daily_id)
    if only_flawless:
        results = results.filter(flawless=True)
    tied = results.filter(score=result.score)
    ahead = (
        results.filter(score__gt=result.score).count()
        + tied.filter(ms__lt=result.ms).count()
        + tied.filter(ms=result.ms, id__lt=result.pk).count()
    )
    others = results.count() - (not result.hidden)
    return Standing(ahead + 1, others + 1, 100 * (others - ahead) // others if others else None)


def scores(daily: Daily) -> dict[int, int]:
    """How many results have each score."""
    return dict(ranked(daily).order_by().values_list("score").annotate(Count("id")))


def best_replay(daily: Daily) -> Game | None:
    if daily.voided or daily.deal.is_contested:
        return None
    best = ranked(daily).filter(player__isnull=False).select_related("game").first()
    return best.game if best else None
