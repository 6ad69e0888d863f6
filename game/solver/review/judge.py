"""The expert's odds at a table, and after a line of moves from it."""

from collections.abc import Sequence
from math import inf

from game.engine.moves import Move, StockDeal
from game.engine.principles import Outcome, Reason, main_reason, reasons
from game.engine.sketch import Sketch
from game.solver.expert.plan import Effort, Plan, plan
from game.solver.expert.player import QUICK, STANDARD, searcher_for
from game.solver.expert.sight import Sight

# By the number of suits: a slope, a shift, and a shift for each stock deal left. They fit the
# network's log-odds to the standard expert's real wins, which `benchmarks.teacher` checks.
_CALIBRATION = {1: (1.15, -0.2, 0.0), 2: (1.05, 0.22, 0.0), 4: (1.03, -0.04, 0.075)}
# The log-odds of a game that is as good as won. Their negative stands for one that is lost.
CERTAIN = 8.0
# A narrower beam misses many of the long lines that rescue an ending.
_WIDE_ENOUGH = 96


class Judge:
    """All its answers are calibrated log-odds, and come from a `Sight` alone."""

    def __init__(self, suits: int, effort: Effort) -> None:
        self._searcher, self._effort = searcher_for(suits), effort
        self._plans: dict[Sight, Plan] = {}
        self._scores: dict[Sight, float] = {}

    def plan(self, sight: Sight) -> Plan:
        if sight not in self._plans:
            moves, score = plan(self._searcher, sight, self._effort)
            self._plans[sight] = Plan(moves, _calibrated(sight, score))
        return self._plans[sight]

    def score(self, sight: Sight) -> float:
        """By one search, and a wider one before a game is called lost."""
        if sight not in self._scores:
            width, patience = self._effort.width, self._effort.patience
            odds = _calibrated(sight, self._searcher.score(sight, width, patience))
            if odds == -CERTAIN and not sight.deals_left:
                width, patience = max(4 * width, _WIDE_ENOUGH), 2 * STANDARD.patience
                odds = _calibrated(sight, self._searcher.score(sight, width, patience))
            self._scores[sight] = odds
        return self._scores[sight]

    def after(self, sight: Sight, line: Sequence[Move]) -> float:
        """With the best play from there on, but before a card that the line shows is seen."""
        sight = sight.after_all(line)
        if line and isinstance(line[-1], StockDeal):
            return _calibrated(sight, self._searcher.score(sight, width=0, patience=0))
        return self.score(sight)

    def reason(self, sight: Sight, better: Sequence[Move], other: Sequence[Move]) -> Reason:
        """What the other line can still make up for is the reason only if there is no other."""
        shown = [Outcome.of(sight.sketch, line) for line in (better, other)]
        ends = [each._replace(table=self._horizon(sight, each)) for each in shown]
        return main_reason(shown[0], shown[1], reasons(*ends))

    def _horizon(self, sight: Sight, outcome: Outcome) -> Sketch:
        if outcome.deals:
            return outcome.table
        sight = sight._replace(sketch=outcome.table)
        return self._searcher.search(sight, QUICK.width, QUICK.patience).horizon.sketch


def _calibrated(sight: Sight, score: float) -> float:
    if sight.all_seen:
        # There is nothing to guess: a win was found, or it was not.
        return CERTAIN if score == inf or not sight.cards else -CERTAIN
    slope, shift, a_deal = _CALIBRATION[sight.suits]
    return max(-CERTAIN, min(CERTAIN, slope * score + shift + a_deal * sight.deals_left))
