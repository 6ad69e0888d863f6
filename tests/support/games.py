"""The recorded games, by name."""

import json
from pathlib import Path
from random import Random

from game.engine.deal import deck

_FILE = Path(__file__).parents[1] / "fixtures" / "corner-games.jsonl"
GAMES = {game["name"]: game for game in map(json.loads, _FILE.read_text().splitlines())}
WIN = GAMES["a win with 1 suit"]
WIN_ROUTE = WIN["moves"].split()
# After the winning route's first five moves, this card can go back and forth for ever.
SHUTTLE = ["5>7:1", "7>5:1"]


def shuttling(plies):
    return (WIN_ROUTE[:5] + SHUTTLE * (plies // 2))[:plies]


def _ending_with(last_row):
    rest = deck(1)
    for card in last_row:
        rest.remove(card)
    Random(0).shuffle(rest)
    return "".join(rest + last_row)


# Dealt out blindly, it has no legal move left.
LOST = {"deal": _ending_with([rank + "S" for rank in "KKKK9955AA"]), "moves": "d d d d d"}
