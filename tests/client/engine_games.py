"""Prints the corner games as JSON, ply by ply, as the socket's own serialiser sends them."""

import json
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from game.engine.deal import parse_deal  # noqa: E402
from game.engine.gathering import gathering_route  # noqa: E402
from game.engine.line import Line  # noqa: E402
from game.engine.moves import format_route, parse_route  # noqa: E402
from game.live import replies  # noqa: E402
from game.services.play import actions  # noqa: E402
from game.services.play.livegame import LiveGame  # noqa: E402
from game.store.record import Record  # noqa: E402
from tests.support.games import GAMES  # noqa: E402

TABLE = ("columns", "ids", "stock", "completed", "completed_ids", "score")


def replay(recorded):
    record = Record(id="game", player="player", deal="22222222", difficulty="random", played_at=0)
    games = [LiveGame(record, Line.of(parse_deal(recorded["deal"])))]
    for move in parse_route(recorded["moves"]):
        games.append(actions.move(move, games[-1], 0))
    states = [json.loads(replies.encode(replies.state(game)))["game"] for game in games]
    finishes = [gathering_route(game.line.position) for game in games]
    return recorded | {
        "snapshots": [{name: state[name] for name in TABLE} for state in states],
        "finish_by_ply": [format_route(route) if route else None for route in finishes],
        "legal_by_ply": [state["legal"] for state in states],
    }


if __name__ == "__main__":
    print(json.dumps(list(map(replay, GAMES.values()))))
