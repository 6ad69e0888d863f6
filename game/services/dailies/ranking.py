"""Which wins get on a daily's list."""

from datetime import timedelta

from django.db.models import F, Min, Sum

from game.models import Daily, DailyResult, Game, Kind, Player, Status
from game.models.daily import GRACE, end_of
from game.store.record import Record, moment


def rank(record: Record, **signal: object) -> None:
    """Runs in the transaction that finishes a game."""
    if record.kind is not Kind.DAILY or record.status is not Status.WON:
        return
    daily = Daily.objects.get(deal=record.deal)
    # Two tabs may each have begun a game, and both count against the player.
    so_far = Game.objects.filter(player=record.player, deal=record.deal).aggregate(
        began=Min("started_at"), helps=Sum(F("undos") + F("hints") + F("restarts"))
    )
    won_at = moment(record.played_at)
    if so_far["began"] < end_of(daily.date) and won_at < end_of(daily.date) + GRACE:
        # Locked, so that a moderator who is hiding the player just now does not miss this win.
        player = Player.objects.select_for_update(no_key=True).filter(key=record.player).first()
        result = DailyResult(
            daily=daily,
            player_id=record.player,
            game_id=record.id,
            score=record.score,
            ms=(won_at - so_far["began"]) // timedelta(milliseconds=1),
            flawless=so_far["helps"] == 0,
            hidden=bool(player and player.hidden),
        )
        DailyResult.objects.bulk_create([result], ignore_conflicts=True)
