"""Simulates whether ratings settle, and whether the first guesses order the puzzles sensibly."""

import argparse
import math
from random import Random
from statistics import correlation, fmean

from game.composer.maze import Maze, explore
from game.engine.beginner import appealing_moves
from game.engine.deal import parse_deal
from game.engine.moves import TableMove, parse_route
from game.engine.position import Position, opening
from game.engine.puzzle import Aim, Goal
from game.engine.rules import play, play_route
from game.engine.sketch import moved, sketch_of, steps
from game.engine.view import visible
from game.services.puzzles import ratings, shipped
from game.services.puzzles.ratings import Rating

ROUNDS = (0, 5, 10, 20, 50, 100)
# How many moves ahead each simulated player sees the goal.
HORIZONS = (1, 2, 3, 4, 5)
_TRIES, _MOST_MOVES, _APPEAL = 4, 20, 0.8


def settling(players: int, rounds: tuple[int, ...] = ROUNDS) -> list[tuple[float, float, float]]:
    """After so many tries each: the players' and the tried puzzles' errors, and the share won.

    True ratings are drawn at random, and the outcomes from them. The errors are root mean squares.
    """
    rng = Random(1)
    guesses = [puzzle.rating for puzzle in shipped.read()]
    hardness = [rng.gauss(guess, ratings.NEW_PUZZLE_DEVIATION) for guess in guesses]
    puzzles = [Rating(guess, ratings.NEW_PUZZLE_DEVIATION) for guess in guesses]
    skills = [rng.gauss(1100, 250) for _ in range(players)]
    own = [ratings.NEW_PLAYER] * players
    tried: list[set[int]] = [set() for _ in skills]
    found, wins = [], [0.0]
    for done in range(max(rounds) + 1):
        if done in rounds:
            found.append((_error(own, skills), _error(puzzles, hardness), fmean(wins)))
        wins = []
        for player, skill in enumerate(skills):
            level = own[player].rating - ratings.LEAD
            offered = set(rng.sample(range(len(puzzles)), len(puzzles) // 8)) - tried[player]
            _, chosen = min((abs(puzzles[each].rating - level), each) for each in offered)
            tried[player].add(chosen)
            wins.append(won := rng.random() < 1 / (1 + 10 ** ((hardness[chosen] - skill) / 400)))
            own[player], puzzles[chosen] = ratings.after_try(own[player], puzzles[chosen], won=won)
    return found


def _error(rated: list[Rating], true: list[float]) -> float:
    return math.dist([each.rating for each in rated], true) / math.sqrt(len(true))


def solve_rates(count: int) -> list[tuple[int, float]]:
    """Each puzzle's first guess, with how often simulated players solve it at the first try."""
    rng, found = Random(1), []
    for puzzle in [each for each in shipped.read() if each.goal is not Aim.WIN][:count]:
        position = play_route(opening(parse_deal(puzzle.deal)), parse_route(puzzle.moves))
        maze = explore(sketch_of(visible(position)), Goal(puzzle.goal, puzzle.column))
        assert maze
        tries = [_solves(position, maze, sight, rng) for sight in HORIZONS * _TRIES]
        found.append((puzzle.rating, fmean(tries)))
    return sorted(found)


def _solves(position: Position, maze: Maze, horizon: int, rng: Random) -> bool:
    """Until the goal is in sight it mostly plays a move that appeals, and otherwise any."""
    table = maze.start
    for _ in range(_MOST_MOVES):
        distance = maze.distance(table)
        if distance is None or distance <= horizon:
            return distance is not None
        moves = [TableMove(*step[:3]) for step in steps(table)]
        appealing = [move for move in appealing_moves(position) if move in moves]
        move = rng.choice(appealing if appealing and rng.random() < _APPEAL else moves)
        table, position = moved(table, move), play(position, move)
    return False


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.puzzles", description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--puzzles", type=int, default=500)
    options = parser.parse_args()
    for done, (own, other, won) in zip(ROUNDS, settling(options.players), strict=True):
        print(f"{done} tries each: players off by {own:.0f}, puzzles by {other:.0f}, {won:.0%} won")
    rates = solve_rates(options.puzzles)
    for fifth in range(5):
        part = rates[fifth * len(rates) // 5 : (fifth + 1) * len(rates) // 5]
        print(f"guesses {part[0][0]}–{part[-1][0]}: {fmean(rate for _, rate in part):.0%} solved")
    guesses, shares = zip(*rates, strict=True)
    print(f"correlation {correlation(guesses, shares):.2f}")


if __name__ == "__main__":
    main()
