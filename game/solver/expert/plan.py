"""One decision: the moves to make before anything new can be seen."""

from math import inf
from typing import NamedTuple

from game.engine.moves import STOCK_DEAL, Move, TableMove
from game.solver.expert.search import UNBARRED, Barred, Found, Searcher
from game.solver.expert.sight import Sight


class Effort(NamedTuple):
    width: int
    patience: int
    # How often it looks again from the tidied table before it deals.
    second_looks: int
    # How often it searches four times wider before it gives up.
    last_tries: int


class Plan(NamedTuple):
    """It ends by turning a card, dealing or completing a run, so plans cannot circle."""

    moves: tuple[Move, ...]
    score: float


NO_PLAN = Plan((), -inf)


def plan(searcher: Searcher, sight: Sight, effort: Effort, barred: Barred = UNBARRED) -> Plan:
    if not sight.cards:
        return NO_PLAN
    found = searcher.search(sight, effort.width, effort.patience, barred)
    if sight.deals_left:
        moves, score = _with_stock(searcher, found, effort, barred)
    else:
        moves, score = _without_stock(searcher, sight, found, effort, barred)
    return Plan(_without_loops(sight, moves), score)


def _without_loops(sight: Sight, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """A second look, or a carried sequence, may pass through a table that was left earlier."""
    tables = [sight]
    kept: list[Move] = []
    for move in moves:
        if isinstance(move, TableMove):
            sight = sight.after(move)
            if sight in tables:
                back = tables.index(sight)
                del tables[back + 1 :], kept[back:]
                continue
            tables.append(sight)
        kept.append(move)
    return tuple(kept)


def _with_stock(searcher: Searcher, found: Found, effort: Effort, barred: Barred) -> Plan:
    moves = found.moves
    for _ in range(effort.second_looks):
        if not found.moves or found.end.turns_a_card:
            break
        turns_only = Barred(first_turns=barred.first_turns)
        found = searcher.search(found.end, effort.width, effort.patience, turns_only)
        moves += found.moves
    return Plan(moves if found.end.turns_a_card else (*moves, STOCK_DEAL), found.score)


def _without_stock(
    searcher: Searcher, sight: Sight, found: Found, effort: Effort, barred: Barred
) -> Plan:
    width, patience = effort.width, effort.patience
    for _ in range(effort.last_tries):
        if found.end.turns_a_card or found.score == inf:
            break
        width, patience = 4 * width, 2 * patience
        found = max(found, searcher.search(sight, width, patience, barred), key=lambda f: f.score)
    if found.end.turns_a_card:
        return Plan(found.moves, found.score)
    return Plan(_to_last_run(sight, found.moves), found.score)


def _to_last_run(sight: Sight, moves: tuple[TableMove, ...]) -> tuple[TableMove, ...]:
    end = 0
    for ply, move in enumerate(moves, start=1):
        before, sight = sight, sight.after(move)
        if sight.cards < before.cards:
            end = ply
    return moves[:end]
