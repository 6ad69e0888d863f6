"""Whether a position can be won, within a budget of time."""

import time
from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from game.engine.deal import shuffled
from game.engine.moves import Move
from game.engine.position import Position, opening
from game.engine.rules import play_route
from game.engine.states import Verdict
from game.solver.beam import MOST_TABLES_A_LAYER, beam, sweep
from game.solver.weights import SHORTENING, WINNING

_FIRST_WIDTH = 16
# A sweep that fails does so within a few plies, so it can be wider than a beam at the same cost.
_SWEEP_WIDTHS_A_BEAM = 16
_FIRST_SHORTENING_WIDTH = 64
# A wider beam is a little slower a table, and one that is cut short finds nothing.
_SAFETY = 0.7

Timer = Callable[[], float]


class Solution(NamedTuple):
    verdict: Verdict
    route: tuple[Move, ...] = ()


class Budget:
    """Seconds from now: of this process's CPU time, unless another timer is given."""

    def __init__(self, seconds: float, timer: Timer = time.process_time) -> None:
        self._timer = timer
        self._end = timer() + seconds

    def left(self) -> float:
        return self._end - self._timer()

    def is_spent(self) -> bool:
        return self.left() <= 0

    def part(self, seconds: float) -> "Budget":
        return Budget(min(seconds, self.left()), self._timer)


def warm_up() -> None:
    """Compiles the search, or loads it from the cache, so that no budget pays for that."""
    beam(opening(shuffled(1)), SHORTENING, 1, lambda: True)


def solve(position: Position, budget: Budget) -> Solution:
    if position.won:
        return Solution(Verdict.WINNABLE)
    width, worth_a_beam = _FIRST_WIDTH, True
    # A deal that defeats one set of weights often yields to another.
    tastes = cycle((WINNING, WINNING, SHORTENING))
    while width <= MOST_TABLES_A_LAYER and not budget.is_spent():
        if worth_a_beam:
            route, exhausted = beam(position, next(tastes), width, budget.is_spent)
            if route:
                return _checked(position, route)
            worth_a_beam = not exhausted
        route, exhausted = sweep(
            position, SHORTENING, width * _SWEEP_WIDTHS_A_BEAM, budget.is_spent
        )
        if route:
            return _checked(position, route)
        if exhausted:
            return Solution(Verdict.LOST)
        width *= 2
    return Solution(Verdict.UNKNOWN)


def shorten(position: Position, solution: Solution, budget: Budget) -> Solution:
    """Spends the budget on beams as wide as it can afford, in search of a shorter route."""
    width = _FIRST_SHORTENING_WIDTH
    tried = set()
    while solution.route and width >= _FIRST_SHORTENING_WIDTH and width not in tried:
        tried.add(width)
        before = budget.left()
        route, _ = beam(position, SHORTENING, width, budget.is_spent, len(solution.route) - 1)
        if route and len(route) < len(solution.route):
            solution = _checked(position, route)
        affordable = width * _SAFETY * budget.left() / max(before - budget.left(), 1e-4)
        width = min(int(affordable), MOST_TABLES_A_LAYER)
    return solution


def _checked(position: Position, route: tuple[Move, ...]) -> Solution:
    """The engine has the last word on every route."""
    if not play_route(position, route).won:
        raise AssertionError("the solver's route does not win")
    return Solution(Verdict.WINNABLE, route)
