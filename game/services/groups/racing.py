"""Ordinary races, which a group's page announces."""

from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from game.models import Difficulty, Phase, PlayerGroup, Race
from game.models.race import LOBBY_LIFE, TIME_LIMIT
from game.runtime.refusal import Refusal
from game.services.enrolment import as_player
from game.services.groups import access
from game.services.races import lobby


@dataclass(frozen=True)
class Announcement:
    code: str
    suits: int
    present: int
    begun: bool


def start(player: str, address: str, code: str, suits: int) -> str:
    """The race's code. Members who press at once meet in one lobby, until it is full."""
    with as_player(player, address):
        group = access.member(code, player, lock=True).group
        for race in announced(group):
            if race.suits == suits and not race.begun:
                with suppress(Refusal):
                    return lobby.join(player, race.code).race_id
        host = lobby.create(player, address, suits, Difficulty.EASY)
        group.races.add(host.race)
        return host.race_id


@transaction.atomic
def announce_rematch(player: str, previous: str, rematch: str) -> None:
    """In those of the player's groups that announced the previous race."""
    groups = PlayerGroup.objects.filter(races=previous, members__player=player, closed=False)
    # The lock keeps a group from being deleted in between.
    for group in groups.select_for_update(of=["self"]):
        group.races.add(Race.objects.get(code=rematch))


def announced(group: PlayerGroup) -> list[Announcement]:
    now = timezone.now()
    races = group.races.filter(ended_at=None, created_at__gt=now - LOBBY_LIFE - TIME_LIMIT)
    counted = races.annotate(present=Count("racers", filter=Q(racers__present_until__gt=now)))
    return [
        Announcement(race.code, race.suits, race.present, race.phase is not Phase.LOBBY)
        for race in counted.order_by("created_at", "code")
        if race.phase is not Phase.EXPIRED and not race.is_overdue_at(now)
    ]
