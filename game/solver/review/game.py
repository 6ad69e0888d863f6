"""A whole game's review: what the player's choices did to the chance, and what the cards did."""

from collections.abc import Collection
from itertools import pairwise

from game.engine.line import Line
from game.engine.moves import TableMove
from game.engine.rules import legal_moves
from game.solver.expert.odds import chance_of
from game.solver.expert.plan import Effort
from game.solver.expert.player import STANDARD
from game.solver.expert.sight import sight_of
from game.solver.expert.stretches import stretches, unseen_count
from game.solver.review.decision import Decision, judged
from game.solver.review.findings import Findings, Mistake
from game.solver.review.judge import Judge
from game.solver.review.luck import luck_of
from game.solver.review.moments import LEAST_COST, OBVIOUS, find_in, mistake_in
from game.solver.review.skill import skill_of

MOST_MISTAKES = 3
MOST_FINDS = 2
# Every decision is judged at this effort, and the costliest again at the effort of hints.
_SURVEY = Effort(width=48, patience=8, second_looks=1, last_tries=2)
# Luck takes a dozen searches for each card.
_SAMPLING = Effort(width=6, patience=4, second_looks=1, last_tries=0)
_MOST_CANDIDATES = 6
# The log-odds between which a decision counts toward skill: from 2% to 99.8%.
_LOWEST, _HIGHEST = -4.0, 6.0
# No one decision takes more off the skill, so that a single slip does not hide a game's play.
_MOST_LOST = 0.6


def review(line: Line, hinted: Collection[int] = ()) -> Findings:
    """`hinted` are the plies at which the player asked for a hint."""
    suits, asked = line.deal.suits, set(hinted)
    survey, judge, sampler = Judge(suits, _SURVEY), Judge(suits, STANDARD), Judge(suits, _SAMPLING)
    decisions = {plies: judged(survey, line, plies) for plies in stretches(line)}
    # A hint shows its whole plan, so it answers for the whole decision.
    own = [plies for plies in decisions if asked.isdisjoint(plies)]

    mistakes: list[Mistake] = []
    for plies in sorted(own, key=lambda plies: -decisions[plies].cost)[:_MOST_CANDIDATES]:
        if decisions[plies].cost < LEAST_COST or len(mistakes) == MOST_MISTAKES:
            break
        decisions[plies] = judged(judge, line, plies)
        if mistake := mistake_in(decisions[plies], line, judge):
            mistakes.append(mistake)
    hasty = Judge(suits, OBVIOUS)
    finds = [find for plies in own if (find := find_in(decisions[plies], survey, hasty))]
    finds = sorted(finds, key=lambda find: -find.gain)[:MOST_FINDS]

    counted = [decisions[plies] for plies in own if _is_real(decisions[plies], line)]
    lost = sum(min(_MOST_LOST, decision.lost) for decision in counted)
    chances, costs = _graph(line, list(decisions.values()), survey)
    all_lost = sum(_bounded(each.odds[0]) - _bounded(each.odds[-1]) for each in decisions.values())
    return Findings(
        skill=skill_of(lost, len(counted)),
        lost=round(lost, 3),
        decisions=len(counted),
        luck=round(sum(_luck(sampler, line, each) for each in decisions.values()), 3),
        chances=chances,
        costs=costs,
        mistakes=sorted(mistakes, key=lambda mistake: mistake.ply),
        finds=sorted(finds, key=lambda find: find.ply),
        lost_in_win=round(all_lost, 2) if line.position.won else None,
    )


def _is_real(decision: Decision, line: Line) -> bool:
    """The game was still open, and there was something to choose from."""
    moves = legal_moves(line.position_at(decision.start))
    return _LOWEST < decision.odds[0] < _HIGHEST and any(isinstance(m, TableMove) for m in moves)


def _bounded(odds: float) -> float:
    return max(_LOWEST, min(_HIGHEST, odds))


def _shows_cards(line: Line, decision: Decision) -> bool:
    stop = decision.plies.stop
    return unseen_count(line.position_at(stop)) < unseen_count(line.position_at(stop - 1))


def _luck(sampler: Judge, line: Line, decision: Decision) -> float:
    if not _shows_cards(line, decision) or abs(decision.odds[-1]) > _HIGHEST:
        return 0
    position = line.position_at(decision.plies[-1])
    return luck_of(sampler, position, decision.moves[-1], line.deal.suits)


def _graph(line: Line, decisions: list[Decision], judge: Judge) -> tuple[list[float], list[float]]:
    """The chance at each ply, and the cost of each move."""
    chances: list[float] = []
    costs: list[float] = []
    for decision in decisions:
        within = [round(chance, 3) for chance in decision.chances]
        chances += within[:-1]
        costs += [round(before - after, 3) for before, after in pairwise(within)]
    if decisions and not _shows_cards(line, decisions[-1]):
        last = decisions[-1].odds[-1]
    else:
        last = judge.plan(sight_of(line.position, line.deal.suits)).score
    return [*chances, round(chance_of(last), 3)], costs
