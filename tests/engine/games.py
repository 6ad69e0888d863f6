"""Games to test on: the recorded corner games, and generated ones."""

import json
from functools import cache
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from game.engine.deal import SUIT_COUNTS, parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import parse_route
from game.engine.rules import legal_moves

_FIXTURE = Path(__file__).parents[1] / "fixtures" / "corner-games.jsonl"
CORNER_GAMES = [json.loads(text) for text in _FIXTURE.read_text(encoding="utf-8").splitlines()]

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)


@cache
def corner_line(name: str, plies: int | None = None) -> Line:
    game = next(game for game in CORNER_GAMES if game["name"].startswith(name))
    return Line.of(parse_deal(game["deal"]), parse_route(game["moves"])[:plies])


def wander(line: Line, plies: int, rng: Random) -> Line:
    """Plays random legal moves, and stops short of a win so that undo stays possible."""
    for _ in range(plies):
        moves = legal_moves(line.position)
        if not moves or (longer := line.play(rng.choice(moves))).position.won:
            break
        line = longer
    return line


@st.composite
def lines(draw: st.DrawFn) -> Line:
    """Unfinished games. Random play seldom completes a run, so some branch off a recorded game."""
    rng = Random(draw(st.integers(0, 2**32)))
    if draw(st.booleans()):
        start = Line.of(shuffled(draw(st.sampled_from(SUIT_COUNTS)), rng))
    else:
        game = rng.choice(CORNER_GAMES)
        start = corner_line(game["name"], rng.randrange(len(game["moves"].split())))
    return wander(start, draw(st.integers(0, 60)), rng)
