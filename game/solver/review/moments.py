"""The decisions that a player can learn from: mistakes, good finds, and a new try at a mistake."""

from itertools import pairwise

from game.engine.line import Line
from game.engine.moves import Move, format_route, parse_route
from game.engine.position import Position
from game.engine.rules import play, play_route
from game.solver.expert.odds import chance_of
from game.solver.expert.plan import Effort
from game.solver.expert.player import QUICK, STANDARD
from game.solver.expert.sight import sight_of
from game.solver.expert.stretches import unseen_count
from game.solver.review.decision import Decision
from game.solver.review.findings import Find, Grade, Mistake, Tried
from game.solver.review.judge import Judge
from game.solver.review.luck import expected_after

# As shares of a win. The network errs too much for a smaller cost to be trusted.
LEAST_COST = 0.05
_LEAST_GAIN = 0.08
# Two lines whose chances are this close are as good as each other.
_ALIKE = 0.015
_SHORTEST_FIND = 3
# It takes only the steps that pay at once.
OBVIOUS = Effort(width=1, patience=1, second_looks=0, last_tries=0)


def mistake_in(decision: Decision, line: Line, judge: Judge) -> Mistake | None:
    """It begins at the first move that cost much, and lasts until the player saw a card."""
    falls = [before - after for before, after in pairwise(decision.chances)]
    for at, fall in enumerate(falls):
        if fall >= max(falls) / 2 and (mistake := _mistake_at(at, decision, line, judge)):
            return mistake
    return None


def _mistake_at(at: int, decision: Decision, line: Line, judge: Judge) -> Mistake | None:
    before, after = decision.chances[at], decision.chances[-1]
    position, suits = line.position_at(decision.start + at), line.deal.suits
    sight, played = sight_of(position, suits), decision.moves[at:]
    if before - after < LEAST_COST or judge.plan(sight).moves[:1] in ((), played[:1]):
        return None
    quick = Judge(suits, QUICK)
    # A short line teaches more than a long one that is hardly better.
    for better in sorted((judge.plan(sight).moves, quick.plan(sight).moves), key=len):
        if better[:1] in ((), played[:1]):
            continue
        kept = chance_of(judge.after(sight, better))
        if kept >= max(before - _margin(before - after), after + LEAST_COST):
            break
    else:
        return None
    # A second opinion, with the unseen cards filled in.
    lead = _expected(quick, position, better, suits) - _expected(quick, position, played, suits)
    if lead < LEAST_COST:
        return None
    return Mistake(
        decision.start + at,
        format_route(played),
        format_route(better),
        round(before, 3),
        round(after, 3),
        *judge.reason(sight, better, played),
    )


def _margin(cost: float) -> float:
    """How far a line may fall short of the best, and still make a mistake of this cost good."""
    return max(_ALIKE, cost / 4)


def _expected(judge: Judge, position: Position, route: tuple[Move, ...], suits: int) -> float:
    if _to_first_card(position, route)[1]:
        return expected_after(judge, play_route(position, route[:-1]), route[-1], suits)
    return chance_of(judge.score(sight_of(play_route(position, route), suits)))


def find_in(decision: Decision, judge: Judge, hasty: Judge) -> Find | None:
    sight, played = decision.sight, decision.moves
    if len(played) < _SHORTEST_FIND or decision.cost > _ALIKE or sight.all_seen:
        return None
    obvious = hasty.plan(sight).moves
    if not obvious or obvious == played:
        return None
    gain = decision.chances[-1] - chance_of(judge.after(sight, obvious))
    if gain < _LEAST_GAIN:
        return None
    reason = judge.reason(sight, played, obvious)
    return Find(
        decision.start, format_route(played), format_route(obvious), round(gain, 3), *reason
    )


def judge_try(line: Line, mistake: Mistake, route: tuple[Move, ...]) -> Tried:
    """`line` ends at the mistake's ply. Moves after the first that shows a card are not judged."""
    route, shows = _to_first_card(line.position, route)
    sight, better = sight_of(line.position, line.deal.suits), parse_route(mistake.better)
    judge = Judge(sight.suits, STANDARD)
    if route == better[: len(route)]:
        chance = mistake.before
    elif route == parse_route(mistake.played):
        chance = mistake.after
    else:
        chance = round(min(mistake.before, chance_of(judge.after(sight, route))), 3)
    margin = _margin(mistake.cost)
    if chance >= mistake.before - margin:
        done = shows or route == better or not sight.after_all(route).cards
        return Tried(Grade.BEST if done else Grade.ON_TRACK, chance)
    lead = chance - mistake.after
    grade = Grade.BETTER if lead > margin else Grade.WORSE if lead < -margin else Grade.SAME
    return Tried(grade, chance, *judge.reason(sight, better, route))


def _to_first_card(position: Position, route: tuple[Move, ...]) -> tuple[tuple[Move, ...], bool]:
    """The route as far as the move that shows a card, and whether one does."""
    unseen = unseen_count(position)
    for count, move in enumerate(route, start=1):
        position = play(position, move)
        if unseen_count(position) < unseen:
            return route[:count], True
    return route, False
