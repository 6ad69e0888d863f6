"""Puzzles that ship, and what a player can do with them."""

import json

from game.engine.beginner import appealing_moves
from game.engine.sketch import after, moved, shape, sketch_of, steps
from game.engine.view import visible
from game.services.puzzles import shipped, stock


def first(goal):
    return stock.row_of(next(each for each in shipped.read() if each.goal == goal))


def start_of(puzzle):
    return sketch_of(visible(puzzle.position))


def fewest_moves(puzzle, table):
    """By a plain search on the engine's own moves. None if there is no way."""
    start, column = start_of(puzzle), puzzle.column
    seen, layer, depth = set(), [table], 0
    while layer:
        if any(puzzle.target.is_reached(start, each) for each in layer):
            return depth
        ends = (after(each, step) for each in layer for step in steps(each))
        new = {(column is None or end[column], shape(end)): end for end in ends}
        layer, depth = [end for key, end in new.items() if key not in seen], depth + 1
        seen.update(new)
    return None


def trap(puzzle):
    """The tempting move that fails."""
    start = start_of(puzzle)
    lures = appealing_moves(puzzle.position)[:3]
    return next(str(move) for move in lures if fewest_moves(puzzle, moved(start, move)) is None)


def report(client, puzzle, **told):
    body = json.dumps({"puzzle": puzzle.id, **told})
    return client.post("/pulmat/tilanne/", {"report": body}).status_code


def solve(client, puzzle, **told):
    assert report(client, puzzle, solution=puzzle.solution, **told) == 204


def standing(client):
    return client.get("/pulmat/tilanne/").json()
