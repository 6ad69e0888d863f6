"""Whether a position and a goal make a good puzzle, how hard it is, and what it teaches."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from game.composer.endings import joins_needed, shortest_win
from game.composer.maze import MOST_IN_A_COLUMN, Maze, explore, reachable
from game.engine.beginner import appealing_moves
from game.engine.cards import KING
from game.engine.moves import TableMove
from game.engine.position import RUN_LENGTH, Position
from game.engine.principles import Principle
from game.engine.puzzle import Aim, Goal
from game.engine.rules import play
from game.engine.sketch import UNKNOWN, Sketch, after, moved, rank, sketch_of, steps
from game.engine.view import visible

# Only below this rating may the beginner solve a puzzle.
LOWEST_LEVEL = 800
FEWEST_MOVES, MOST_MOVES = 3, 12
# In fewer moves these are only a matter of seeing the moves.
_FEWEST_MOVES_TO = {Aim.DIG: 4, Aim.TWO_CARDS: 5}
# With more first moves the search nearly always runs out of room.
_MOST_FIRST_MOVES = 22
_MOST_RUNS_IN_A_WIN = 3
_EARLY = (Aim.CARD, Aim.COLUMN, Aim.RUN, Aim.CARD_AND_COLUMN)

Route = tuple[TableMove, ...]


class Find(NamedTuple):
    goal: Goal
    solution: Route
    principle: Principle
    rating: int
    # The ranks that move and where to, which near twins have in common.
    pattern: tuple[object, ...]


def finds(position: Position) -> Iterator[Find]:
    start = sketch_of(visible(position))
    if max(map(len, start)) > MOST_IN_A_COLUMN:
        return
    if _is_ending(position) and (win := _win(position, start)):
        yield win
    if not 3 <= sum(1 for _ in steps(start)) <= _MOST_FIRST_MOVES or not appealing_moves(position):
        return
    goals = _goals(start)
    # Where there are too many tables, a goal that ends the search early may still do.
    within_reach = None if b"" in start else reachable(start, goals)
    for goal in [g for g in goals if g.aim in _EARLY] if within_reach is None else within_reach:
        maze = explore(start, goal, _FEWEST_MOVES_TO.get(goal.aim, FEWEST_MOVES))
        if maze and (find := _judged(position, maze)):
            yield find


def beginners_line(position: Position, goal: Goal) -> tuple[Route, bool]:
    """The moves, and whether they reach the goal. It may use the cards that it turns."""
    first, route = position, list[TableMove]()
    start = sketch_of(visible(first))
    while moves := appealing_moves(position):
        route.append(moves[0])
        position = play(position, moves[0])
        # The goal knows a turned card by its back.
        columns = zip(first.columns, position.columns, sketch_of(visible(position)), strict=True)
        table = tuple(
            bytes(len(column)) if len(now.hidden) < len(was.hidden) and column else column
            for was, now, column in columns
        )
        if goal.is_reached(start, table):
            return tuple(route), True
    return tuple(route), False


def _goals(start: Sketch) -> list[Goal]:
    covered = [at for at, column in enumerate(start) if UNKNOWN in column]
    cards = set(b"".join(start)) - {UNKNOWN}
    kings = [card for card in cards if rank(card) == KING]
    possible = {
        Aim.COLUMN: b"" not in start and len(covered) < len(start),
        Aim.RUN: any(cards.issuperset(range(king - KING + 1, king)) for king in kings),
        Aim.CARD: bool(covered),
        Aim.CARD_AND_COLUMN: 0 < len(covered) < len(start),
        Aim.TWO_CARDS: len(covered) > 1,
    }
    return [Goal(aim) for aim, is_possible in possible.items() if is_possible] + [
        Goal(Aim.DIG, at) for at in covered if len(covered) > 1 and UNKNOWN not in start[at][-3:]
    ]


def _judged(position: Position, maze: Maze) -> Find | None:
    start, goal = maze.start, maze.goal
    length = maze.distance(start)
    if length is None or length > MOST_MOVES:
        return None
    # It must be among the moves that catch the eye first.
    lures = appealing_moves(position)[:3]
    trap = next((move for move in lures if maze.distance(moved(start, move)) is None), None)
    if trap is None:
        return None
    solution, quiet, bits = _walk(position, maze)
    if beginners_line(position, goal)[1]:
        if length > FEWEST_MOVES + 1:
            return None
        rating = min(LOWEST_LEVEL - 10, round(400 + 50 * length + 60 * bits))
    else:
        rating = max(LOWEST_LEVEL, round(550 + 70 * length + 70 * quiet + 70 * bits))
    principle = _principle(start, goal, solution, trap)
    return Find(goal, solution, principle, rating, _pattern(start, goal, solution))


def _walk(position: Position, maze: Maze) -> tuple[Route, int, float]:
    """The most natural shortest line, its moves that do not appeal, and its risk in bits."""
    table, route, quiet, bits = maze.start, list[TableMove](), 0, 0.0
    while distance := maze.distance(table):
        ends = {TableMove(*step[:3]): after(table, step) for step in steps(table)}
        choices = [(move, end, maze.distance(end)) for move, end in ends.items()]
        appealing = appealing_moves(position)
        bits += math.log2(len(choices) / sum(left is not None for *_, left in choices))
        nearer = {move: end for move, end, left in choices if left == distance - 1}
        move = next((each for each in appealing if each in nearer), next(iter(nearer)))
        quiet += move not in appealing
        route.append(move)
        table, position = nearer[move], play(position, move)
    return tuple(route), quiet, bits


def _is_ending(position: Position) -> bool:
    cards = sum(len(column.cards) for column in position.columns)
    is_open = not position.stock and not any(column.hidden for column in position.columns)
    return is_open and cards <= _MOST_RUNS_IN_A_WIN * RUN_LENGTH


def _win(position: Position, start: Sketch) -> Find | None:
    """An ending seldom has a move that loses, so the lure is one that costs the shortest line."""
    goal, joins = Goal(Aim.WIN), joins_needed(start)
    if not FEWEST_MOVES < joins < MOST_MOVES - 2:
        return None
    line, wins = beginners_line(position, goal)
    solution = None if wins and len(line) <= joins + 1 else shortest_win(start)
    if solution is None or (wins and len(line) <= len(solution) + 1):
        return None
    length, quiet = len(solution), len(solution) - joins
    if wins:
        rating = min(LOWEST_LEVEL - 10, 400 + 30 * length + 40 * quiet)
    else:
        rating = LOWEST_LEVEL + 20 * quiet
    principle = Principle.USE_COLUMN if _borrows(start, solution) else Principle.LOOK_AHEAD
    return Find(goal, solution, principle, rating, _pattern(start, goal, solution))


def _principle(start: Sketch, goal: Goal, solution: Route, trap: TableMove) -> Principle:
    head, target = start[trap.source][-trap.count], start[trap.target]
    if not target and rank(head) == KING:
        return Principle.KINGS_WAIT
    if _borrows(start, solution):
        return Principle.USE_COLUMN
    if not target:
        return Principle.KEEP_COLUMN
    if target[-1] != head + 1 and any(move.source == trap.target for move in solution):
        return Principle.HIGH_FIRST
    if goal.aim is Aim.RUN:
        return Principle.COMPLETE_RUN
    if goal.aim in (Aim.COLUMN, Aim.CARD_AND_COLUMN):
        return Principle.EMPTY_COLUMN
    if solution[0].target == trap.target:
        return Principle.LOOK_AHEAD
    if sum(bool(column) and rank(column[-1]) == rank(target[-1]) for column in start) == 1:
        return Principle.FREE_RANK
    return Principle.TURN_CARD


def _borrows(start: Sketch, solution: Route) -> bool:
    """Whether cards go to an empty column and leave it again."""
    return any(
        not table[move.target] and move.target in [later.source for later in solution[at + 1 :]]
        for at, (table, move) in enumerate(_along(start, solution))
    )


def _pattern(start: Sketch, goal: Goal, solution: Route) -> tuple[object, ...]:
    heads = [(rank(table[m.source][-m.count]), m.count) for table, m in _along(start, solution)]
    return (goal.aim, *sorted(heads))


def _along(start: Sketch, route: Route) -> Iterator[tuple[Sketch, TableMove]]:
    return zip(accumulate(route, moved, initial=start), route, strict=False)
