"""A daily's results: its top lists, and where one result stands among them."""

from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from django.db.models import QuerySet
from django.utils import timezone

from game.engine.deal import parse_deal
from game.engine.moves import parse_route
from game.engine.position import opening
from game.engine.rules import play_route
from game.models import Daily, DailyResult, Deal, Game
from game.models.daily import RANKING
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
    id: int
    # None on a daily that does not count them.
    helps: int | None


@dataclass(frozen=True)
class Expert:
    """Its game on the deal, told as any other result is. It uses no helps."""

    # None if it did not win.
    score: int | None

    def is_beaten_by(self, helps: int | None, score: int) -> bool:
        return self.score is None or (not helps and score > self.score)


@dataclass(frozen=True)
class Board:
    playing: int
    won: int
    top: list[Entry]
    top_flawless: list[Entry]
    voided: bool
    expert: Expert | None = None


EMPTY = Board(0, 0, [], [], voided=False)


@dataclass(frozen=True)
class Standing:
    place: int
    among: int


def ranked(daily: Daily | int) -> QuerySet[DailyResult]:
    return DailyResult.objects.filter(daily=daily, hidden=False).order_by(*RANKING)


def top(daily: Daily, *, only_flawless: bool = False) -> list[Entry]:
    results = ranked(daily).filter(helps=0, flawless=True) if only_flawless else ranked(daily)
    rows = results.values_list("player__name", "score", "ms", "flawless", "id", "helps")[:TOP]
    return [
        Entry(place, shown_name(name), score, ms, star, key, helps if daily.counts_helps else None)
        for place, (name, score, ms, star, key, helps) in enumerate(rows, start=1)
    ]


def expert_on(deal: Deal) -> Expert | None:
    if deal.expert_won is None:
        return None
    return Expert(_score_of(deal.cards, deal.expert_route) if deal.expert_won else None)


@lru_cache(maxsize=64)
def _score_of(cards: str, route: str) -> int:
    return play_route(opening(parse_deal(cards)), parse_route(route)).score


def board(daily: Daily) -> Board:
    recent = Game.objects.filter(deal=daily.deal_id, played_at__gte=timezone.now() - PLAYING_WITHIN)
    playing = recent.attempts().unfinished().count()
    if Daily.objects.filter(pk=daily.pk, voided=True).exists():
        return Board(playing, 0, [], [], voided=True)
    # The expert may have played since the daily was read.
    deal = Deal.objects.get(code=daily.deal_id)
    tops = top(daily), top(daily, only_flawless=True)
    return Board(playing, ranked(daily).count(), *tops, voided=False, expert=expert_on(deal))


def result_of(daily: Daily, player: str | None) -> DailyResult | None:
    return None if daily.voided else daily.results.filter(player=player or "").first()


def standing(result: DailyResult) -> Standing:
    results = ranked(result.daily_id)
    level = results.filter(helps=result.helps)
    tied = level.filter(score=result.score)
    ahead = (
        results.filter(helps__lt=result.helps).count()
        + level.filter(score__gt=result.score).count()
        + tied.filter(ms__lt=result.ms).count()
        + tied.filter(ms=result.ms, id__lt=result.pk).count()
    )
    return Standing(ahead + 1, results.count() + result.hidden)


def best_replay(daily: Daily) -> Game | None:
    if daily.voided or daily.deal.is_contested:
        return None
    best = ranked(daily).filter(player__isnull=False).select_related("game").first()
    return best.game if best else None
