"""The deals that the browser tests open, by name."""

import json
from pathlib import Path

from game.engine.deal import deck

_LINES = (Path(__file__).parents[1] / "fixtures" / "corner-games.jsonl").read_text().splitlines()


def _corner_game(words):
    return next(game for game in map(json.loads, _LINES) if words in game["name"])


def _stacked(wanted):
    """A four-suit deal with the wanted cards at the given places."""
    rest = deck(4)
    for card in wanted.values():
        rest.remove(card)
    return "".join(wanted.get(place) or rest.pop() for place in range(104))


_WIN = _corner_game("a win with 1 suit")
_LONG = _corner_game("39 open cards")
WINNING_ROUTE = _WIN["moves"].split()
LONG_COLUMN_ROUTE = _LONG["moves"].split()

# Columns 0 to 9 open with these. Under the 6H lies a 5S, which could follow it onto a six.
_FREE_CARDS = ["6H", "7S", "7H", "8H", "9S", "KC", "KS", "KH", "6D", "5D"]
_PRACTICE = dict(zip([50, 51, 52, 53, 44, 45, 46, 47, 48, 49], _FREE_CARDS, strict=True))
_PRACTICE |= {40: "5S", 39: "4D", 29: "3D", 19: "2D", 9: "AD"}
EMPTYING_ROUTE = ["9>8:1"] * 5

# After the last stock deal no free card is one higher than another.
_LAST_ROW = ["KS", "KS", "KH", "KH", "9C", "9C", "5D", "5D", "AS", "AS"]

DEALS = {
    "win": _WIN["deal"],
    "long": _LONG["deal"],
    "practice": _stacked(_PRACTICE),
    "dead-end": _stacked(dict(enumerate(_LAST_ROW, start=94))),
}
