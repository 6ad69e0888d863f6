"""Where the expert's own judgement says that a player's moves gave chances away."""

from bisect import bisect_left
from math import inf
from typing import NamedTuple

from game.engine.line import Line
from game.engine.moves import Move, StockDeal
from game.solver.expert.odds import chance_of
from game.solver.expert.plan import plan
from game.solver.expert.player import STANDARD, searcher_for
from game.solver.expert.sight import Sight, sight_of

# As a share of a win. A smaller loss is within what two searches of one table differ by.
_CLEAR_LOSS = 0.04


class Doubt(NamedTuple):
    ply: int
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    loss: float


class Critic:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._searcher = searcher_for(line.deal.suits)
        self._plans: dict[Sight, tuple[tuple[Move, ...], float]] = {}

    def loss_in(self, plies: range) -> float:
        """What these moves cost. Only the last of them may show a card."""
        return self._chance_at(plies.start) - self._chance_after(plies.stop - 1)

    def doubt_in(self, plies: range) -> Doubt | None:
        """The move that lost half of what these moves lost, if that was much."""
        loss = self.loss_in(plies)
        if loss < _CLEAR_LOSS:
            return None
        halfway = self._chance_at(plies.start) - loss / 2
        ply = plies[bisect_left(plies[:-1], True, key=lambda at: self._chance_after(at) < halfway)]
        played = self._line.moves(ply, plies.stop)
        better, _ = self._plan(self._sight(ply))
        # The expert may begin as the player did, and part ways later.
        while played and better and played[0] == better[0]:
            ply, played, better = ply + 1, played[1:], better[1:]
        if not played or not better:
            return None
        loss = self.loss_in(range(ply, plies.stop))
        return Doubt(ply, played, better, loss) if loss >= _CLEAR_LOSS else None

    def _chance_at(self, ply: int) -> float:
        return self._plan(self._sight(ply))[1]

    def _chance_after(self, ply: int) -> float:
        """The chance once the move is made, but before any card that it shows is looked at."""
        sight, (move,) = self._sight(ply), self._line.moves(ply, ply + 1)
        if isinstance(move, StockDeal):
            return chance_of(self._searcher.search(sight, width=0, patience=0).score)
        sight = sight.after(move)
        if sight.turns_a_card:
            return chance_of(self._searcher.search(sight, STANDARD.width, STANDARD.patience).score)
        return self._plan(sight)[1]

    def _plan(self, sight: Sight) -> tuple[tuple[Move, ...], float]:
        if sight not in self._plans:
            moves, score = plan(self._searcher, sight, STANDARD)
            # With every card seen there is nothing to guess: a win was found, or it was not.
            chance = float(score == inf or not sight.cards) if sight.all_seen else chance_of(score)
            self._plans[sight] = moves, chance
        return self._plans[sight]

    def _sight(self, ply: int) -> Sight:
        return sight_of(self._line.position_at(ply), self._line.deal.suits)
