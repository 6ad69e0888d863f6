"""What moderators do to dailies and results. Each change reaches the live lists."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.engine.days import midnight
from game.models import Daily, DailyResult, Deal, Player, Shelf
from game.runtime import news
from game.services.dailies import schedule

# A swap must be committed before anyone is dealt the daily, even by a server whose clock is fast.
LOCKS_BEFORE = timedelta(minutes=1)


class Locked(Exception):
    """The daily has opened, or is about to."""


class AlreadySwapped(Exception):
    """The deal to be swapped away is no longer the daily's."""


class EmptyReserve(Exception):
    """There is no deal to swap in."""


def is_locked(daily: Daily) -> bool:
    return timezone.now() >= midnight(daily.date) - LOCKS_BEFORE


@transaction.atomic
def swap(daily: Daily, old_code: str) -> Deal:
    """Gives the daily another deal. The old one is retired, or it would soon be drawn again."""
    daily = Daily.objects.select_for_update().get(pk=daily.pk)
    if daily.deal_id != old_code:
        raise AlreadySwapped
    new = schedule.take_deal(daily.date, daily.suits)
    if new:
        Daily.objects.filter(pk=daily.pk).update(deal=new)
        old = Deal.objects.filter(code=old_code)
        old.update(shelf=Shelf.RETIRED, opens_at=None, contested_until=None)
    # The clock is read last, because any of the writes may have waited for a lock.
    if is_locked(daily):
        raise Locked
    if new is None:
        raise EmptyReserve
    return new


def set_voided(daily: Daily, voided: bool) -> bool:
    """Says whether anything changed."""
    row = Daily.objects.filter(pk=daily.pk)
    changed = row.exclude(voided=voided).update(voided=voided)
    _announce(row)
    return bool(changed)


@transaction.atomic
def set_results_hidden(ids: Sequence[int], hidden: bool) -> list[DailyResult]:
    """Returns the results that changed. A hidden player's come back only with the player."""
    results = DailyResult.objects.filter(pk__in=ids)
    # Locked, so that nobody hides one of the players in between.
    owners = Player.objects.filter(pk__in=results.values("player")).order_by("pk")
    barred = [player for player in owners.select_for_update(no_key=True) if player.hidden]
    return _set_hidden(results if hidden else results.exclude(player__in=barred), hidden)


@transaction.atomic
def set_player_hidden(player: Player, hidden: bool) -> list[DailyResult] | None:
    """Covers their coming results too. Returns those that changed, or None if nothing did."""
    if not Player.objects.filter(pk=player.pk).exclude(hidden=hidden).update(hidden=hidden):
        return None
    return _set_hidden(player.results.all(), hidden)


def _set_hidden(results: QuerySet[DailyResult], hidden: bool) -> list[DailyResult]:
    changed = list(results.exclude(hidden=hidden).select_related("daily"))
    results.update(hidden=hidden)
    _announce(Daily.objects.filter(pk__in=results.values("daily")))
    return changed


def _announce(changed: QuerySet[Daily]) -> None:
    news.announce(*(news.daily_topic(*day) for day in changed.values_list("date", "suits")))
