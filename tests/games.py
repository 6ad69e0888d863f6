"""The recorded games, by name."""

import json
from pathlib import Path

_FILE = Path(__file__).parent / "fixtures" / "corner-games.jsonl"
GAMES = {game["name"]: game for game in map(json.loads, _FILE.read_text().splitlines())}
WIN = GAMES["a win with 1 suit"]
WIN_ROUTE = WIN["moves"].split()
# After the winning route's first five moves, this card can go back and forth for ever.
SHUTTLE = ["5>7:1", "7>5:1"]


def shuttling(plies):
    return (WIN_ROUTE[:5] + SHUTTLE * (plies // 2))[:plies]
