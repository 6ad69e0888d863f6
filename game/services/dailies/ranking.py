"""Which wins get on a daily's list."""

from datetime import timedelta

from django.db.models import F, Min, QuerySet, Sum

from game.engine.kinds import Kind
from game.engine.states import Status
from game.models import Daily, DailyResult, Game, Player
from game.models.daily import GRACE, end_of
from game.store.record import Record, moment

_SO_FAR = {"began": Min("started_at"), "helps": Sum(F("undos") + F("hints") + F("restarts"))}
_MILLISECOND = timedelta(milliseconds=1)


def rank(record: Record, **signal: object) -> None:
    """Runs in the transaction that finishes a game."""
    if record.kind is not Kind.DAILY or record.status is not Status.WON:
        return
    daily = Daily.objects.get(deal=record.deal)
    # Two tabs may each have begun a game, and both count against the player.
    so_far = Game.objects.filter(player=record.player, deal=record.deal).aggregate(**_SO_FAR)
    won_at = moment(record.played_at)
    if so_far["began"] < end_of(daily.date) and won_at < end_of(daily.date) + GRACE:
        # Locked, so that a moderator who is hiding the player just now does not miss this win.
        player = Player.objects.select_for_update(no_key=True).filter(key=record.player).first()
        result = DailyResult(
            daily=daily,
            player_id=record.player,
            game_id=record.id,
            score=record.score,
            ms=(won_at - so_far["began"]) // _MILLISECOND,
            flawless=so_far["helps"] == 0,
            hidden=bool(player and player.hidden),
        )
        DailyResult.objects.bulk_create([result], ignore_conflicts=True)


def count_against(results: QuerySet[DailyResult], games: QuerySet[Game]) -> None:
    """In a merge: the other browser's games that were begun before a win count as a tab's do."""
    shared = results.filter(game__deal__in=games.values("deal")).select_related("game")
    for result in shared:
        won_at = result.game.played_at
        so_far = games.filter(deal=result.game.deal_id, started_at__lte=won_at).aggregate(**_SO_FAR)
        if so_far["began"]:
            result.ms = max(result.ms, (won_at - so_far["began"]) // _MILLISECOND)
            result.flawless = result.flawless and so_far["helps"] == 0
            result.save(update_fields=["ms", "flawless"])
