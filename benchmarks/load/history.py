"""A year of history behind the bots. It runs in the site."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from benchmarks import big_site
from benchmarks.database import analyse
from benchmarks.load.bots import token_of
from game.models import Daily, DailyResult, Deal, Game, Membership, PlayerGroup
from game.runtime import planner
from game.services.groups.membership import MOST_MEMBERS
from game.services.players.identity import player_key

GAMES = 100_000
FAMILIES, FAMILY_SIZE = 25, 8


def seed() -> None:
    """Prints a line for each membership: the player's number, and the group's code.

    The same players are in one full group and in small ones, and win a daily on most days.
    """
    big_site.fill(GAMES, key_of=lambda number: player_key(token_of(number)))
    keys = [player_key(token_of(number)) for number in range(MOST_MEMBERS)]
    big_site.win_dailies(keys, Daily.objects.filter(suits=1), Random(0))
    families = [range(at, MOST_MEMBERS, FAMILIES)[:FAMILY_SIZE] for at in range(FAMILIES)]
    for members in (range(MOST_MEMBERS), *families):
        group = PlayerGroup.objects.create()
        Membership.objects.bulk_create(Membership(group=group, player_id=keys[n]) for n in members)
        print(*(f"{number} {group.code}" for number in members), sep="\n")
    # The worker has long since been through all this.
    Deal.objects.exclude(shelf="none").update(expert_won=True)
    Game.objects.filter(played_at__gt=timezone.now() - timedelta(days=3)).update(moves="")
    assert DailyResult.objects.count() > MOST_MEMBERS * 200
    planner.refresh()
    analyse()
