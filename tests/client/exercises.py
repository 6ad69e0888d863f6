"""Prints exercises as the page gets them, and the composer's verdicts on lines that wander."""

import json
import os
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from game.composer.maze import explore  # noqa: E402
from game.engine.moves import TableMove  # noqa: E402
from game.engine.sketch import after, steps  # noqa: E402
from game.services.puzzles import shipped, stock  # noqa: E402
from game.web import exercises  # noqa: E402
from tests.support.puzzles import start_of  # noqa: E402


def wandering(puzzle, rng):
    """Random moves until the outcome is known, each with the fewest that are left after it."""
    table = start_of(puzzle)
    maze = explore(table, puzzle.target)
    for _ in range(12):
        step = rng.choice(list(steps(table)))
        table = after(table, step)
        yield str(TableMove(*step[:3])), (left := maze.distance(table))
        if not left:
            return


if __name__ == "__main__":
    rng = Random(1)
    rows = list(map(stock.row_of, shipped.read()[:80]))
    puzzles = [
        exercises.of_puzzle(row) | {"line": [] if row.goal == "win" else list(wandering(row, rng))}
        for row in rows
    ]
    worked = list(map(exercises.of_worked, range(3)))
    found = {"puzzles": puzzles, "worked": worked, "lessons": exercises.lessons()}
    print(json.dumps(found, default=str))
