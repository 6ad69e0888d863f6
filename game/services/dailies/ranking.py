"""Which wins get on a daily's list, and with how many helps."""

from datetime import timedelta

from django.db.models import F, Min, Q, Sum
from django.utils import timezone

from game.engine.days import close_of, end_of
from game.engine.kinds import Kind
from game.engine.states import Status
from game.models import Daily, DailyResult, Game, Player
from game.services.dailies import helps
from game.store.record import Record, moment

_SO_FAR = {"began": Min("started_at"), "uses": Sum(F("undos") + F("hints") + F("restarts"))}
_MILLISECOND = timedelta(milliseconds=1)


def rank(record: Record, **signal: object) -> None:
    """Runs in the transaction that finishes a game."""
    if record.kind is not Kind.DAILY or record.status is not Status.WON:
        return
    daily = Daily.objects.get(deal=record.deal)
    so_far = Game.objects.filter(player=record.player, deal=record.deal).aggregate(**_SO_FAR)
    won_at = moment(record.played_at)
    if so_far["began"] < end_of(daily.date) and won_at < close_of(daily.date):
        # Locked, so that a moderator who is hiding the player just now does not miss this win.
        player = Player.objects.select_for_update(no_key=True).filter(key=record.player).first()
        elsewhere = helps.beside(record.player, record.deal, record.id)
        count = elsewhere.helps_with(record.hints, record.taken_back) if daily.counts_helps else 0
        result = DailyResult(
            daily=daily,
            player_id=record.player,
            game_id=record.id,
            helps=count,
            score=record.score,
            ms=(won_at - so_far["began"]) // _MILLISECOND,
            flawless=(count if daily.counts_helps else so_far["uses"]) == 0,
            hidden=bool(player and player.hidden),
        )
        DailyResult.objects.bulk_create([result], ignore_conflicts=True)


def count_against(winner: Player, other: Player) -> None:
    """In a merge: the other browser's games that were begun before a win count against it."""
    shared = winner.results.filter(game__deal__in=other.games.values("deal"))
    for result in shared.select_related("game", "daily"):
        won, both = result.game, [winner.key, other.key]
        # A hint can be asked before the first move.
        others = Game.objects.filter(player__in=both, deal=won.deal_id).exclude(id=won.id)
        earlier = others.filter(
            Q(started_at__lte=won.played_at) | Q(started_at=None, played_at__lte=won.played_at)
        )
        so_far = earlier.aggregate(**_SO_FAR)
        result.ms = max(
            result.ms, (won.played_at - (so_far["began"] or won.played_at)) // _MILLISECOND
        )
        if result.daily.counts_helps:
            elsewhere = helps.in_games(earlier, both, won.deal_id)
            result.helps = max(result.helps, elsewhere.helps_with(won.hints, won.taken_back))
            result.flawless = result.helps == 0
        elif so_far["uses"]:
            result.flawless = False
        result.save(update_fields=["ms", "helps", "flawless"])


def withdraw(player: str) -> None:
    """For a player who is being forgotten, and could else win again and again with one line."""
    DailyResult.objects.filter(
        player=player, daily__deal__contested_until__gt=timezone.now()
    ).delete()
