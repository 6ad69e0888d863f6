"""Players whose daily wins look like knowing the cards: bad choices that keep coming off.

With fewer than four suits an honest weak player wins in the same way, so only four are looked at.
"""

import datetime
from collections import Counter
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from game.models import Daily, Game, Player, Review
from game.models.daily import LEADERS
from game.services.dailies import board

SUITS, DAYS = 4, 14
# The log-odds that a win's choices gave away, and the cards gave back.
LUCKY_WIN = 6.0
LEAST_WINS = 3


class Lucky(NamedTuple):
    player: Player
    wins: int
    # The dailies that the player began.
    played: int


def is_implausible(lucky_wins: int, played: int) -> bool:
    return lucky_wins >= LEAST_WINS and 2 * lucky_wins >= played


def find() -> list[Lucky]:
    since = timezone.localdate() - datetime.timedelta(days=DAYS)
    recent = Daily.objects.filter(suits=SUITS, voided=False, date__gte=since)
    closed = list(recent.filter(deal__contested_until__lte=timezone.now()))
    leaders = [
        game
        for daily in closed
        for game in board.ranked(daily).values_list("game", flat=True)[:LEADERS]
    ]
    # One who takes cards back knows them openly, and pays in helps.
    lucky = Review.objects.filter(game__in=leaders, lost_in_win__gte=LUCKY_WIN, knew_cards=False)
    wins = Counter(lucky.values_list("game__player", flat=True))
    often = [player for player, count in wins.items() if count >= LEAST_WINS]
    games = Game.objects.attempts().filter(player__in=often, deal__daily__in=closed)
    played = dict(games.values_list("player").annotate(Count("deal", distinct=True)))
    found = [
        Lucky(player, wins[player.key], played[player.key])
        for player in Player.objects.filter(key__in=played)
        if is_implausible(wins[player.key], played[player.key])
    ]
    return sorted(found, key=lambda each: -each.wins)
