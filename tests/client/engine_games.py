"""Prints the corner games as JSON, position by position, as the engine shows them to a player."""

import json
from pathlib import Path

from game.engine.deal import parse_deal
from game.engine.moves import parse_route
from game.engine.position import opening
from game.engine.rules import legal_moves, play
from game.engine.view import visible

CORNER_GAMES = Path(__file__).parents[1] / "fixtures" / "corner-games.jsonl"


def snapshot(position):
    view = visible(position)
    return {
        "columns": [
            {"hidden": hidden, "cards": [card.name for card in cards]}
            for hidden, cards in view.columns
        ],
        "ids": [[card.place for card in column.cards] for column in view.columns],
        "stock": view.stock,
        "completed": [run[0].suit for run in view.completed],
        "completed_ids": [[card.place for card in run] for run in view.completed],
        "score": view.score,
    }


def replay(game):
    positions = [opening(parse_deal(game["deal"]))]
    for move in parse_route(game["moves"]):
        positions.append(play(positions[-1], move))
    return game | {
        "snapshots": [snapshot(position) for position in positions],
        "legal_by_ply": [list(map(str, legal_moves(position))) for position in positions],
    }


if __name__ == "__main__":
    lines = CORNER_GAMES.read_text().splitlines()
    print(json.dumps([replay(json.loads(line)) for line in lines]))
