"""A player's own statistics, games and streaks. The number of queries is fixed."""

import datetime
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from game.engine.days import GRACE, midnight
from game.engine.deal import SUIT_COUNTS
from game.engine.kinds import Kind, kinds_with
from game.engine.states import UNFINISHED, Status
from game.models import Daily, DailyResult, Deal, Difficulty, Game, Phase, PuzzleResult, Race, Racer
from game.models.codes import is_game_id
from game.models.game import GameQuerySet
from game.runtime import messages
from game.runtime.refusal import Refusal

WEEKS = 12
ATTEMPTS_SHOWN = 10
# Abandoned lobbies may be newer than the race that is being played.
_RACES_AT_ONCE = 10


class Streaks(NamedTuple):
    current: int
    longest: int


class Week(NamedTuple):
    monday: datetime.date
    played: int
    won: int


class Level(NamedTuple):
    difficulty: str
    played: int
    won: int

    @property
    def win_rate(self) -> float:
        return self.won / self.played


class _Row(NamedTuple):
    id: str
    suits: int
    difficulty: str
    status: str
    assisted: bool
    hints: int
    undos: int
    restarts: int
    score: int
    clock_ms: int
    started_at: datetime.datetime | None


@dataclass(frozen=True)
class Figures:
    """For one suit count. Assisted wins are only counted apart, and a hinted win sets no record."""

    suits: int
    played: int
    won: int
    assisted_wins: int
    hintless_wins: int
    # No undo, hint or restart, as on a daily's list.
    flawless_wins: int
    best_score: int | None
    best_ms: int | None
    streaks: Streaks
    levels: list[Level]
    weeks: list[Week]

    @property
    def win_rate(self) -> float:
        return self.won / self.played if self.played else 0

    @property
    def has_weeks(self) -> bool:
        """One week is no trend."""
        return sum(week.played > 0 for week in self.weeks) > 1


class WinEffect(NamedTuple):
    """What one win did to its player's figures. A first record breaks none."""

    before: Figures
    after: Figures

    @property
    def best_score(self) -> bool:
        return self.before.best_score not in (None, self.after.best_score)

    @property
    def best_time(self) -> bool:
        """By a whole second, since that is what a player sees."""
        old, new = self.before.best_ms, self.after.best_ms
        return old is not None and new is not None and new // 1000 < old // 1000


def games_of(player: str | None) -> GameQuerySet:
    """The games that the player has moved in, the latest first."""
    games = Game.objects.played().filter(player=player or "")
    return (
        games.select_related("deal", "deal__daily", "deal__race")
        .defer("moves")
        .order_by("-played_at")
    )


def attempts_on(player: str | None, deal: Deal) -> list[Game]:
    games = Game.objects.attempts().filter(deal=deal, player=player or "").select_related("deal")
    return list(games.order_by("-played_at")[:ATTEMPTS_SHOWN])


def owns(player: str | None, game_id: str) -> bool:
    return is_game_id(game_id) and Game.objects.filter(id=game_id, player=player or "").exists()


def won_game(game_id: str) -> Game:
    wins = Game.objects.filter(status=Status.WON, player__isnull=False).select_related("deal")
    game = wins.filter(id=game_id).first() if is_game_id(game_id) else None
    if game is None:
        raise Refusal("not_found", messages.NO_GAME)
    return game


def figures(player: str | None) -> list[Figures]:
    rows = _rows(games_of(player))
    return [_figures(suits, [row for row in rows if row.suits == suits]) for suits in SUIT_COUNTS]


def effect_of(win: Game) -> WinEffect | None:
    """None for a win that the figures leave out."""
    if win.assisted or win.purpose.ranked_apart or not win.purpose.counted:
        return None
    suits = win.deal.suits
    rows = _rows(games_of(win.player_id).filter(deal__suits=suits), until=win.played_at)
    before = _figures(suits, [row for row in rows if row.id != win.id])
    return WinEffect(before, _figures(suits, rows))


def unfinished_race(player: str) -> Race | None:
    """The latest race that the player is waiting for or playing."""
    racers = Racer.objects.filter(
        Q(game=None) | Q(game__status__in=UNFINISHED), player=player, race__ended_at=None
    )
    latest = racers.select_related("race").order_by("-id")[:_RACES_AT_ONCE]
    now = timezone.now()
    races = (racer.race for racer in latest)
    return next(
        (r for r in races if r.phase is not Phase.EXPIRED and not r.is_overdue_at(now)), None
    )


def unfinished_dailies(player: str) -> list[Daily]:
    """Those that the player has begun and can still be ranked on."""
    begun = games_of(player).current().filter(kind=Kind.DAILY).values("deal")
    dailies = Daily.objects.filter(deal__in=begun, voided=False).exclude(results__player=player)
    return list(dailies.order_by("date", "suits"))


def race_figures(player: str | None) -> dict[str, int]:
    runs, hidden, score = (OuterRef(f"game__{name}") for name in ("runs", "hidden", "score"))
    # In the order of `races.standings`.
    as_far = Racer.objects.filter(
        Q(game__runs__gt=runs)
        | Q(game__runs=runs, game__hidden__lt=hidden)
        | Q(game__runs=runs, game__hidden=hidden, game__score__gte=score),
        race=OuterRef("race"),
    ).exclude(pk=OuterRef("pk"))
    led = Q(~Exists(as_far), finish=None, race__ended_at__isnull=False)
    return Racer.objects.filter(player=player or "", game__isnull=False).aggregate(
        # A merged player may have run one race in two browsers.
        raced=Count("race", distinct=True),
        finished=Count("race", distinct=True, filter=Q(finish__isnull=False)),
        won=Count("race", filter=Q(finish=1)),
        # Got furthest in a race that nobody finished.
        led=Count("race", filter=led),
    )


def daily_streaks(player: str | None) -> Streaks:
    """Days in a row with a ranked win on any daily, or with the day's puzzle solved."""
    results = DailyResult.objects.filter(player=player or "", daily__voided=False)
    puzzles = PuzzleResult.objects.filter(player=player or "").values_list("date", flat=True)
    won = set(results.values_list("daily__date", flat=True).union(puzzles))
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


def _rows(games: GameQuerySet, until: datetime.datetime | None = None) -> list[_Row]:
    """In the order in which they ended."""
    own = games.attempts().exclude(kind__in=kinds_with("ranked_apart"))
    rows = own.annotate(
        suits=F("deal__suits"),
        difficulty=F("deal__difficulty"),
        at=Coalesce("ended_at", "played_at"),
    )
    if until:
        rows = rows.filter(at__lte=until)
    return [_Row(*row) for row in rows.order_by("at").values_list(*_Row._fields)]


def _figures(suits: int, games: list[_Row]) -> Figures:
    wins = [game for game in games if game.status == Status.WON]
    own = [win for win in wins if not win.assisted]
    hintless = [win for win in own if not win.hints]
    # An open game and an assisted win neither lengthen a streak nor end it.
    decided = (
        g
        for g in games
        if g.status == Status.GIVEN_UP or (g.status == Status.WON and not g.assisted)
    )
    played_at, won_at = (Counter(game.difficulty for game in some) for some in (games, own))
    return Figures(
        suits=suits,
        played=len(games),
        won=len(own),
        assisted_wins=len(wins) - len(own),
        hintless_wins=len(hintless),
        flawless_wins=sum(not win.undos and not win.restarts for win in hintless),
        best_score=max((win.score for win in hintless), default=None),
        best_ms=min((win.clock_ms for win in hintless), default=None),
        streaks=_streaks(game.status == Status.WON for game in decided),
        levels=[
            Level(level, played_at[level], won_at[level])
            for level in (*Difficulty.grades(), Difficulty.RANDOM)
            if played_at[level]
        ],
        weeks=_weeks([game.started_at for game in games], [win.started_at for win in own]),
    )


def _streaks(outcomes: Iterable[bool]) -> Streaks:
    current = longest = 0
    for won in outcomes:
        current = current + 1 if won else 0
        longest = max(longest, current)
    return Streaks(current, longest)


def _weeks(
    played: list[datetime.datetime | None], won: list[datetime.datetime | None]
) -> list[Week]:
    today = timezone.localdate()
    first = today - datetime.timedelta(days=today.weekday(), weeks=WEEKS - 1)
    mondays = [first + datetime.timedelta(weeks=week) for week in range(WEEKS)]
    # Counted from 1, and 0 is all that came before them.
    week_of = partial(bisect_right, [midnight(day) for day in mondays])
    plays, wins = (Counter(map(week_of, filter(None, some))) for some in (played, won))
    return [Week(day, plays[week], wins[week]) for week, day in enumerate(mondays, 1)]
