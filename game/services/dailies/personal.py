"""What the dailies are to one player. The lists themselves are the same for everyone."""

import datetime
from dataclasses import dataclass
from typing import Literal

from django.utils import timezone

from game.engine.days import GRACE, end_of, midnight
from game.engine.kinds import Kind
from game.engine.states import Status
from game.models import Daily, DailyResult, Game
from game.models.names import shown_name
from game.services.dailies import board, progress
from game.services.dailies.board import Entry
from game.services.dailies.progress import Progress
from game.services.play.furthest import reach_of
from game.store.current import current_store

State = Literal["new", "begun", "won"]
# Whether a win would be ranked. After midnight it is `grace` for one who began in time.
Terms = Literal["open", "grace", "late", "closed", "ranked", "voided"]


@dataclass(frozen=True)
class Own:
    terms: Terms
    result: DailyResult | None = None
    # The player's row on the list.
    entry: Entry | None = None
    # The ranked game, or else a won one, or else the one that got furthest.
    game: Game | None = None
    progress: Progress | None = None


def state_today(player: str | None) -> State:
    """The best of the day's three dailies."""
    games = Game.objects.attempts().filter(
        player=player or "", kind=Kind.DAILY, deal__daily__date=timezone.localdate()
    )
    statuses = set(games.values_list("status", flat=True))
    return "won" if Status.WON in statuses else "begun" if statuses else "new"


def ms_to_midnight() -> int:
    return _ms_until(end_of(timezone.localdate()))


def ms_to_change() -> int:
    """Until the next midnight, or the end of yesterday's contests if that comes first."""
    left = _ms_until(midnight(timezone.localdate()) + GRACE)
    return left if left > 0 else ms_to_midnight()


def save_games(date: datetime.date, player: str | None) -> None:
    """A checkpoint may lack the move that the player made just before asking for their result."""
    games = Game.objects.unfinished().filter(player=player or "", deal__daily__date=date)
    current_store().save(list(games.values_list("player", "id")))


def on(daily: Daily, player: str | None) -> Own:
    """`daily` may be today's that has yet to be drawn."""
    if daily.pk is None:
        return Own("open")
    games = Game.objects.attempts().filter(player=player or "", deal=daily.deal_id)
    result = board.result_of(daily, player)
    if result:
        return Own("ranked", result, _entry(result), result.game, progress.of(result.game))
    best = max(games, key=lambda game: reach_of(game).distance, default=None)
    in_time = games.filter(started_at__lt=end_of(daily.date)).exists()
    return Own(_terms(daily, in_time), game=best, progress=progress.of(best) if best else None)


def _terms(daily: Daily, begun_in_time: bool) -> Terms:
    now, end = timezone.now(), end_of(daily.date)
    if daily.voided:
        return "voided"
    if now >= end + GRACE:
        return "closed"
    return "open" if now < end else "grace" if begun_in_time else "late"


def _entry(result: DailyResult) -> Entry:
    place = board.standing(result).place
    name = shown_name(result.player.name if result.player else None)
    helps = result.helps if result.daily.counts_helps else None
    return Entry(place, name, result.score, result.ms, result.flawless, result.pk, helps)


def _ms_until(moment: datetime.datetime) -> int:
    return (moment - timezone.now()) // datetime.timedelta(milliseconds=1)
