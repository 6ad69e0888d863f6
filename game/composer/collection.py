"""Plays the games, and chooses the set from what they offer."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import count, groupby
from random import Random

from game.composer.judging import LOWEST_LEVEL, Find, finds
from game.engine.beginner import beginners_move
from game.engine.deal import SUIT_COUNTS, shuffled
from game.engine.line import Line
from game.engine.lookahead import best_route
from game.engine.moves import STOCK_DEAL, Move, TableMove, format_route
from game.engine.puzzle import Aim, Composition
from game.engine.sketch import sketch_of
from game.engine.view import visible

# How often the beginner takes the seat of the hints' search, which leaves tables too tidy.
_CARELESSNESS = {1: 0.9, 2: 0.3, 4: 0.1}
_MOST_PLIES = 300
_LONG = 6
# The most that short puzzles of one goal, and those of the lowest level, may have of the rounds.
_SHORT_SHARE, _LOWEST_SHARE = 0.25, 0.03


def compose() -> Iterator[Composition]:
    """Without end, and the same every time. A round is a game with each number of suits."""
    patterns: set[object] = set()
    taken: Counter[object] = Counter()
    for seed in count():
        for suits in SUIT_COUNTS:
            # Tables between the same two stock deals are near twins, so one of them is enough.
            for _, lines in groupby(_game(suits, seed), lambda line: len(line.position.stock)):
                found = [
                    (line, find)
                    for line in lines
                    for find in finds(line.position)
                    if find.pattern not in patterns and _has_room(taken, suits, find, seed)
                ]
                if found:
                    line, find = max(found, key=lambda each: _worth(each[1]))
                    patterns.add(find.pattern)
                    taken[_shelf(suits, find)] += 1
                    yield _composition(line, find)


def _game(suits: int, seed: int) -> Iterator[Line]:
    """The tables at which the player chooses anew."""
    rng = Random(f"puzzles {suits} {seed}")
    line = Line.of(shuffled(suits, rng))
    while line.ply < _MOST_PLIES and (moves := _plan(line, rng)):
        for move in moves:
            line = line.play(move)
        yield line


def _plan(line: Line, rng: Random) -> tuple[Move, ...]:
    position, suits = line.position, line.deal.suits
    if position.won:
        return ()
    if rng.random() < _CARELESSNESS[suits] and (move := beginners_move(position)):
        return (move,)
    route = best_route(sketch_of(visible(position)), ())
    return tuple(TableMove(*step[:3]) for step in route) or (
        (STOCK_DEAL,) if position.stock else ()
    )


def _shelf(suits: int, find: Find) -> tuple[object, ...]:
    return suits, find.goal.aim, find.rating < LOWEST_LEVEL, len(find.solution) >= _LONG


def _has_room(taken: Counter[object], suits: int, find: Find, seed: int) -> bool:
    share = _LOWEST_SHARE if find.rating < LOWEST_LEVEL else _SHORT_SHARE
    return taken[_shelf(suits, find)] <= share * seed


def _worth(find: Find) -> int:
    """Hard before easy, and a plain goal before one that must be explained."""
    return find.rating - (200 if find.goal.aim in (Aim.DIG, Aim.TWO_CARDS) else 0)


def _composition(line: Line, find: Find) -> Composition:
    deal, moves, (aim, column) = str(line.deal), format_route(line.moves()), find.goal
    name = hashlib.sha256(f"{deal} {moves} {aim} {column}".encode()).hexdigest()[:8]
    solution = format_route(find.solution)
    return Composition(name, deal, moves, aim, column, solution, find.principle, find.rating)
