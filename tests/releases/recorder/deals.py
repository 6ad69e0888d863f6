"""Deals with known wins, so that recording waits for no solver."""

import json
from typing import NamedTuple

from tests.releases.folders import HERE

_LINES = (HERE.parent / "fixtures" / "corner-games.jsonl").read_text().splitlines()
_SHELVE = """
from game.models import Deal
print(Deal.objects.create(**%r).code)
"""


class Win(NamedTuple):
    cards: str
    suits: int
    route: list[str]


def win(suits, order="SHCD"):
    """Renaming the suits makes another deal that the same route wins."""
    games = map(json.loads, _LINES)
    game = next(game for game in games if game["name"].startswith(f"a win with {suits} suit"))
    return Win(game["deal"].translate(str.maketrans("SHCD", order)), suits, game["moves"].split())


def shelve(site, deal, shelf="reserve", grade="hard"):
    """Returns the code. The worker draws no hard dailies, so such a deal waits for its player."""
    fields = {"cards": deal.cards, "suits": deal.suits, "shelf": shelf, "difficulty": grade}
    fields |= {"verdict": "winnable", "route": " ".join(deal.route), "ease": 0.5}
    return site.shell(_SHELVE % (fields | {"par": 1300 - len(deal.route)})).strip()


EASY = win(1)
MEDIUM = win(2)
PAST_DAILY = win(4)
TODAYS_DAILY = win(4, "HSCD")
UNPLAYED_DAILY = win(2, "HSCD")
PAST_RACE = win(4, "CHSD")
NEXT_RACE = win(4, "DHCS")
IMPORTED = win(4, "SCHD")
