"""A decision: the moves between two sights of a new card, and what each did to the odds."""

from dataclasses import dataclass

from game.engine.line import Line
from game.engine.moves import Move
from game.solver.expert.odds import chance_of
from game.solver.expert.sight import Sight, sight_of
from game.solver.review.judge import Judge

# A smaller fall in the chance is not worth tracing to its move.
_TRACED = 0.01


@dataclass(frozen=True)
class Decision:
    start: int
    sight: Sight
    moves: tuple[Move, ...]
    # Log-odds before each move and after the last, with its card unseen. They never rise.
    odds: list[float]

    @property
    def plies(self) -> range:
        return range(self.start, self.start + len(self.moves))

    @property
    def chances(self) -> list[float]:
        return [chance_of(odds) for odds in self.odds]

    @property
    def lost(self) -> float:
        return self.odds[0] - self.odds[-1]

    @property
    def cost(self) -> float:
        return chance_of(self.odds[0]) - chance_of(self.odds[-1])


def judged(judge: Judge, line: Line, plies: range) -> Decision:
    """A delay costs nothing, since the odds after a move count all that can still be done."""
    sight = sight_of(line.position_at(plies.start), line.deal.suits)
    moves = line.moves(plies.start, plies.stop)
    best = judge.plan(sight)
    last = best.score if moves == best.moves[: len(moves)] else judge.after(sight, moves)
    # The player may have found more than the expert did.
    first = max(best.score, last)
    odds = [first] * len(moves) + [last]

    def trace(low: int, high: int) -> None:
        if high - low < 2 or chance_of(odds[low]) - chance_of(odds[high]) < _TRACED:
            return
        middle = (low + high) // 2
        if moves[:middle] != best.moves[:middle]:
            found = min(odds[low], max(odds[high], judge.after(sight, moves[:middle])))
            odds[middle:high] = [found] * (high - middle)
        trace(low, middle)
        trace(middle, high)

    trace(0, len(moves))
    return Decision(plies.start, sight, moves, odds)
