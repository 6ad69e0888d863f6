"""Hints: the next move of the plan that the player is following, and other ideas beside it.

A plan may make the table worse before it makes it better, and a fresh plan made halfway could lead
straight back. No plan is stored, so the one under way is found by planning again from where it
could have begun.
"""

from collections.abc import Iterator
from functools import lru_cache

from game.engine.line import Line
from game.engine.moves import Move, StockDeal, TableMove
from game.solver.expert.goals import idea_of
from game.solver.expert.plan import Effort, plan
from game.solver.expert.player import STANDARD, searcher_for
from game.solver.expert.search import UNBARRED, Barred
from game.solver.expert.sight import Sight, sight_of
from game.solver.expert.stretches import stretch_start
from game.solver.jobs import MOST_IDEAS, Idea

# The other ideas are not worth a wide search.
_ASIDE = Effort(width=128, patience=10, second_looks=2, last_tries=0)
_BLOCK = 8
_LONGEST_PLAN = 128

Moves = tuple[Move, ...]


def advise(line: Line) -> list[Idea]:
    start, moves = _plan_under_way(line)
    if not moves:
        return []
    ideas = [idea_of(line.position_at(start), moves, line.ply - start)]
    sight = sight_of(line.position, line.deal.suits)
    moves, barred = moves[line.ply - start :], UNBARRED
    for _ in range(MOST_IDEAS):
        # Dealing cannot be barred, so after it the search would only say the same again.
        if len(ideas) == MOST_IDEAS or isinstance(moves[0], StockDeal):
            break
        barred = _also_barring(barred, moves[0], moves[-1])
        if not (moves := _moves(sight, _ASIDE, barred)):
            break
        idea = idea_of(line.position, moves)
        if all(_differ(idea, other) for other in ideas):
            ideas.append(idea)
    return ideas


def advise_in_a_hurry(line: Line) -> list[Idea]:
    """One fresh plan from a narrow search. The asker must keep it from undoing earlier advice."""
    moves = _moves(sight_of(line.position, line.deal.suits), _ASIDE, UNBARRED)
    return [idea_of(line.position, moves)] if moves else []


def _differ(one: Idea, other: Idea) -> bool:
    return one.move != other.move and (one.goal, one.column) != (other.goal, other.column)


def _also_barring(barred: Barred, first: TableMove, last: Move) -> Barred:
    turn = {last.source} if isinstance(last, TableMove) else set()
    return Barred(barred.first_sources | {first.source}, barred.first_turns | turn)


def _plan_under_way(line: Line) -> tuple[int, Moves]:
    """The ply at which it began, and all its moves."""
    # The expert's own game, from the last card seen.
    start = stretch_start(line, line.ply)
    while True:
        moves = _moves_at(line, start)
        followed = _followed(line, start, moves)
        if start == line.ply or start + followed == line.ply < start + len(moves):
            return start, moves
        if not moves or followed < len(moves):
            break
        start += followed
    left = start + followed + 1
    for start in _starts_aside(line, left):
        moves = _moves_at(line, start)
        if start + _followed(line, start, moves) == line.ply < start + len(moves):
            return start, moves
    return line.ply, ()


def _starts_aside(line: Line, left: int) -> Iterator[int]:
    """Where a plan may have begun since the player left the expert's game, oldest first.

    Trying every ply would take too long after a long wandering. So the plies come in blocks, and
    only a plan from a block's first ply outlives its block. Advice can therefore change its mind
    once, at the end of a block, and then keeps to it until something is gained.
    """
    last_block = line.ply - (line.ply - left) % _BLOCK
    starts = []
    seen = set()
    for ply in range(line.ply, max(left, line.ply - _LONGEST_PLAN) - 1, -1):
        sight = sight_of(line.position_at(ply), line.deal.suits)
        if sight in seen:
            break  # No plan visits a table twice.
        seen.add(sight)
        if ply >= last_block or (ply - left) % _BLOCK == 0:
            starts.append(ply)
    return reversed(starts)


def _followed(line: Line, start: int, moves: Moves) -> int:
    """How many of the plan's moves the player made."""
    played = line.moves(start, min(line.ply, start + len(moves)))
    return next((at for at, move in enumerate(played) if move != moves[at]), len(played))


def _moves_at(line: Line, ply: int) -> Moves:
    return _moves(sight_of(line.position_at(ply), line.deal.suits), STANDARD, UNBARRED)


@lru_cache(1024)  # The next hint asks for most of the same plans.
def _moves(sight: Sight, effort: Effort, barred: Barred) -> Moves:
    return plan(searcher_for(sight.suits), sight, effort, barred).moves


def forget_plans() -> None:
    """It changes no advice, but only how long the next takes."""
    _moves.cache_clear()
