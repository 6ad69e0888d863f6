"""What moderators do to dailies and results. Each change reaches the live lists."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.models import Daily, DailyResult, Deal, Player, Shelf
from game.models.daily import midnight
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
    """Returns the results that changed."""
    results = DailyResult.objects.filter(pk__in=ids)
    changed = list(results.exclude(hidden=hidden).select_related("daily"))
    results.update(hidden=hidden)
    _announce(Daily.objects.filter(pk__in=results.values("daily")))
    return changed


@transaction.atomic
def set_player_hidden(player: Player, hidden: bool) -> bool:
    """Covers all their results, the coming ones too. Says whether anything changed."""
    if not Player.objects.filter(pk=player.pk).exclude(hidden=hidden).update(hidden=hidden):
        return False
    player.results.update(hidden=hidden)
    _announce(Daily.objects.filter(results__player=player))
    return True


def _announce(changed: QuerySet[Daily]) -> None:
    news.announce(*(news.daily_topic(*day) for day in changed.values_list("date", "suits")))
