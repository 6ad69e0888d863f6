"""What a plan is for. The engine plays it, and cuts it wherever something has been achieved."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.moves import Move, StockDeal, TableMove, format_route
from game.engine.position import Position
from game.engine.rules import play
from game.engine.view import View, visible
from game.solver.jobs import Goal, Idea


class _Leg(NamedTuple):
    end: int
    goal: Goal
    column: int | None = None


def idea_of(position: Position, moves: Sequence[Move], done: int = 0) -> Idea:
    """The next move of a plan that began at `position`, once `done` of its moves are made."""
    start = 0
    for end, goal, column in _legs(position, moves):
        if done < end:
            line = format_route(moves[done:])
            return Idea(str(moves[done]), line, goal, column, done - start + 1, end - start)
        start = end
    raise AssertionError("the plan has been played to its end")


def _legs(position: Position, moves: Sequence[Move]) -> Iterator[_Leg]:
    start = visible(position)
    for ply, move in enumerate(moves):
        if isinstance(move, StockDeal):
            yield _Leg(ply, Goal.PREPARES_DEAL)
            yield _Leg(ply + 1, Goal.DEALS)
            return
        position = play(position, move)
        now = visible(position)
        if reached := _reached(start, now, move):
            yield _Leg(ply + 1, *reached)
            start = now
    yield _Leg(len(moves), Goal.PREPARES_MOVES)


def _reached(start: View, now: View, move: TableMove) -> tuple[Goal, int] | None:
    if len(now.completed) > len(start.completed):
        return Goal.COMPLETES_RUN, move.target
    if now.columns[move.source].hidden < start.columns[move.source].hidden:
        return Goal.TURNS_CARD, move.source
    # Only a gain on the whole counts: not a column freed by filling another, nor a join that
    # breaks another or still has cards waiting in an empty column.
    was_empty, empty = _empty_columns(start), _empty_columns(now)
    if len(empty) > len(was_empty):
        return Goal.FREES_COLUMN, min(empty - was_empty)
    old_joins, joins = _joins(start), _joins(now)
    if len(empty) == len(was_empty) and len(joins) > len(old_joins):
        columns = {column for join, column in joins.items() if join not in old_joins}
        return Goal.JOINS_SUIT, move.target if move.target in columns else min(columns)
    return None


def _empty_columns(view: View) -> set[int]:
    return {index for index, column in enumerate(view.columns) if not column.cards}


def _joins(view: View) -> dict[tuple[Card, Card], int]:
    """The column of each card that lies on the next higher one of its suit."""
    return {
        (under, over): index
        for index, column in enumerate(view.columns)
        for under, over in pairwise(column.cards)
        if over.continues(under)
    }
