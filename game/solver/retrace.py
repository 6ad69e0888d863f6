"""Finds the move after which no win is found."""

from typing import NamedTuple

from game.engine.line import Line
from game.engine.moves import Move
from game.engine.states import Verdict
from game.solver.solve import Budget, solve


class TurningPoint(NamedTuple):
    ply: int | None
    route: tuple[Move, ...]
    after: Verdict | None


def retrace(
    line: Line, budget: Budget, known_ply: int | None, known_route: tuple[Move, ...]
) -> TurningPoint:
    """Bisects, since every position before a winnable one is winnable too."""
    good, route = -1 if known_ply is None else known_ply, known_route
    bad, after = line.ply + 1, None
    # The present comes first: there may be nothing to go back for.
    ply = line.ply
    while bad - good > 1:
        # Most probes end at once, so each may take twice its even share.
        share = 2 * budget.left() / ((bad - good).bit_length() + 1)
        solution = solve(line.position_at(ply), budget.part(share))
        if solution.verdict is Verdict.WINNABLE:
            good, route = ply, solution.route
        else:
            bad, after = ply, solution.verdict
        ply = (good + bad) // 2
    return TurningPoint(good if good >= 0 else None, route, after)
