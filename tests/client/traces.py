"""Prints seeded commands, and what the server's actions and serialiser make of each, as JSON."""

import json
import os
import zlib
from random import Random

import django
from msgspec.structs import replace

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from game.engine.deal import parse_deal  # noqa: E402
from game.engine.kinds import Kind  # noqa: E402
from game.engine.line import Line  # noqa: E402
from game.engine.moves import PACKED_WIDTH, pack, parse_route  # noqa: E402
from game.engine.rules import legal_moves  # noqa: E402
from game.live import replies  # noqa: E402
from game.services.play.actions import Forbidden  # noqa: E402
from game.services.play.batch import parse_command  # noqa: E402
from game.services.play.livegame import LiveGame  # noqa: E402
from game.store.record import Record  # noqa: E402
from tests.support.games import GAMES  # noqa: E402

COMMANDS = 100_000
LONGEST = 400
COMPARED = (
    *("status", "columns", "ids", "stock", "completed", "completed_ids", "score"),
    *("ply", "plies", "start_ply", "left_ply", "undos", "hints", "restarts"),
    *("helps", "hinted", "peeked"),
)


def digest(game):
    state = json.loads(replies.encode(replies.state(game)))["game"]
    compared = [*(state[name] for name in COMPARED), state["clock"]["running"]]
    return zlib.crc32(json.dumps(compared, separators=(",", ":")).encode())


def choose(rng, game, route, packed, straying):
    """Mostly the recorded route, which reaches runs and wins that chance would not."""
    line = game.line
    if game.record.status == "paused" and rng.random() < 0.5:
        return "resume"
    on_route = packed.startswith(line.packed[: line.ply * PACKED_WIDTH])
    if on_route and line.ply < len(route) and rng.random() > straying:
        return route[line.ply]
    if not on_route and rng.random() > 4 * straying:
        return "undo"
    legal = [str(move) for move in legal_moves(line.position)] or ["d"]
    anything = f"{rng.randrange(10)}>{rng.randrange(10)}:{rng.randint(1, 3)}"
    near = max(0, line.ply + rng.randint(-3, 3))
    odds = {rng.choice(legal): 60, anything: 8, "undo": 10, "redo": 10, f"goto:{near}": 5}
    odds |= {"pause": 2, "resume": 1, "hint": 2, "restart": 4 * straying}
    if game.record.kind is Kind.CASUAL:
        odds["give_up"] = 10 if game.record.left_ply else 0.05
    return rng.choices(list(odds), list(odds.values()))[0]


def trace(rng):
    recorded = rng.choice(list(GAMES.values()))
    kind, straying = (
        rng.choice([Kind.CASUAL, Kind.DAILY, Kind.PRACTICE]),
        rng.choice([0.05, 0.2, 1]),
    )
    record = Record(id="g", player="p", deal="d", difficulty="random", played_at=0, kind=kind)
    game = LiveGame(record, Line.of(parse_deal(recorded["deal"])))
    if kind is Kind.PRACTICE:
        for word in recorded["moves"].split()[:4]:
            game = parse_command(word)(game, 1)
        game = LiveGame(replace(game.record, start_ply=game.record.ply), game.line)
    start = json.loads(replies.encode(replies.unsealed(game, sealed=False)))
    route, steps = recorded["moves"].split(), []
    packed = "".join(map(pack, parse_route(recorded["moves"])))
    while len(steps) < LONGEST and not game.record.finished:
        word = choose(rng, game, route, packed, straying)
        try:
            game = parse_command(word)(game, 1)
            steps.append([word, digest(game)])
        except Forbidden:
            steps.append([word, None])
    return {"start": start, "steps": steps}


if __name__ == "__main__":
    rng, traces = Random(1), []
    while sum(len(each["steps"]) for each in traces) < COMMANDS:
        traces.append(trace(rng))
    print(json.dumps({"compared": COMPARED, "traces": traces}))
