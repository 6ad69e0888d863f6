"""The hint: the next move of a short plan, made from what the player can see.

A plan may make the table worse before it makes it better, and a fresh plan made halfway could
lead straight back. So the hint first checks whether the latest moves began the plan of an earlier
table, and if so finishes that one. Every plan ends at a better standing than it began with, so
following hints always comes to an end.
"""

from collections.abc import Collection

from game.engine.appraisal import standing
from game.engine.deadend import MAX_ROUTE_LENGTH, find_progress
from game.engine.line import Line
from game.engine.lookahead import DEPTH, best_route
from game.engine.moves import STOCK_DEAL, Move, TableMove
from game.engine.sketch import Sketch, Step, after, sketch_of
from game.engine.view import View, visible

# How many tables before its start a plan keeps away from.
MEMORY = 24
_LONGEST_PLAN = max(DEPTH, MAX_ROUTE_LENGTH)


def hint(line: Line) -> Move | None:
    """A legal move, or None when nothing useful was found and the stock is empty."""
    moves, done = hinted_plan(line)
    return moves[done] if moves else None


def hinted_plan(line: Line) -> tuple[tuple[Move, ...], int]:
    """The plan that the hint is a move of, and how many of its moves have been made."""
    can_deal = visible(line.position).stock > 0
    tables = _recent_tables(line)
    for age in _possible_plan_ages(tables, DEPTH if can_deal else _LONGEST_PLAN):
        plan = _plan(tables[age], tables[age + 1 : age + 1 + MEMORY], can_deal)
        if len(plan) > age and plan[:age] == line.moves(line.ply - age, line.ply):
            return plan, age
    return (STOCK_DEAL,) if can_deal else (), 0


def plan_avoiding(view: View, tables: Collection[Sketch]) -> tuple[Move, ...]:
    """A new plan that passes none of the tables, however good they were."""
    start = sketch_of(view)
    route = best_route(start, tables)
    if not route and view.stock:
        return (STOCK_DEAL,)
    return _to_better_table(start, route or find_progress(start, tables).route)


def _recent_tables(line: Line) -> list[Sketch]:
    """The table now and those before it, newest first, back to the last move that was for good."""
    tables = [sketch_of(visible(line.position))]
    stage = standing(tables[0]).stage
    for ply in reversed(range(max(0, line.ply - _LONGEST_PLAN - MEMORY), line.ply)):
        table = sketch_of(visible(line.position_at(ply)))
        if standing(table).stage != stage:
            break
        tables.append(table)
    return tables


def _possible_plan_ages(tables: list[Sketch], longest: int) -> list[int]:
    """How many moves ago a plan that is still unfinished could have begun, oldest first."""
    ages = []
    best_since = standing(tables[0])
    for age, table in enumerate(tables[:longest]):
        if table in tables[:age]:
            break  # No plan visits a table twice.
        if standing(table) <= best_since:
            best_since = standing(table)
            ages.append(age)
    return ages[::-1]


def _plan(start: Sketch, earlier: list[Sketch], can_deal: bool) -> tuple[TableMove, ...]:
    """The moves of the best route, as far as its first table that is better than `start`."""
    to_beat = standing(start)
    # Going back is good advice only to a table that the player should not have left.
    route = best_route(start, avoid=[table for table in earlier if standing(table) > to_beat])
    if not route and not can_deal:
        route = find_progress(start).route
    return _to_better_table(start, route)


def _to_better_table(start: Sketch, route: tuple[Step, ...]) -> tuple[TableMove, ...]:
    to_beat = standing(start)
    plan = []
    table = start
    for step in route:
        source, target, count, _, _ = step
        plan.append(TableMove(source, target, count))
        table = after(table, step)
        if standing(table) < to_beat:
            break
    return tuple(plan)
