"""Who came first, and when a race is over."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.utils import timezone

from game.engine.kinds import Kind
from game.engine.states import Status
from game.models import Deal, Race, Racer
from game.store.record import Record


def place(record: Record, **signal: object) -> None:
    """Runs in the transaction that finishes a game."""
    if record.kind is Kind.RACE:
        # The lock puts endings on different servers in one order.
        race = Race.objects.select_for_update().get(deal=record.deal)
        # Those who are away get their whole time from when the last other racer stopped.
        Race.objects.filter(code=race.code).update(deserted_at=None)
        settle(race)


def settle(race: Race) -> None:
    """Places the winners, and ends the race if nobody is playing. The race must be locked."""
    racers = list(race.racers.select_related("game").defer("game__moves"))
    won_at = {r.pk: r.game.played_at for r in racers if r.game and r.game.status == Status.WON}
    finishes = finishing_order(race, racers, won_at)
    # After an outage wins reach SQL in any order, so a later one may take an earlier place.
    if moved := [racer.pk for racer in racers if racer.finish != finishes.get(racer.pk)]:
        race.racers.filter(pk__in=moved).update(finish=None)
        for racer_id in moved:
            race.racers.filter(pk=racer_id).update(finish=finishes.get(racer_id))
    if race.ended_at is None and all(racer.is_done or not racer.player_id for racer in racers):
        now = timezone.now()
        Race.objects.filter(code=race.code).update(ended_at=now)
        Deal.objects.filter(code=race.deal_id).update(contested_until=now)


def finishing_order(
    race: Race, racers: Sequence[Racer], won_at: Mapping[int, datetime]
) -> dict[int, int]:
    """1 for the first to win in time, by racer. In the same millisecond, the first stored leads."""
    winners = [r for r in racers if r.pk in won_at and not race.is_overdue_at(won_at[r.pk])]
    winners.sort(key=lambda racer: (won_at[racer.pk], racer.finish or len(racers) + 1))
    return {racer.pk: finish for finish, racer in enumerate(winners, start=1)}
