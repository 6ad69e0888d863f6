"""Two lines put to the test: the expert plays on from both, on reshuffles of the unseen cards."""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

from game.engine.moves import Move
from game.engine.position import Column, Position
from game.engine.rules import play_route
from game.solver.expert.plan import Effort
from game.solver.expert.player import play_out


class Tally(NamedTuple):
    reshuffles: int = 0
    played_wins: int = 0
    better_wins: int = 0
    # The reshuffles on which only one of the lines won.
    splits: int = 0

    @property
    def lead(self) -> float:
        """The better line's, in standard errors."""
        return (self.better_wins - self.played_wins) / sqrt(max(self.splits, 1))


class Trial:
    """Neither line may go on past a card that it shows, or it could not be played everywhere."""

    def __init__(
        self,
        position: Position,
        suits: int,
        played: Sequence[Move],
        better: Sequence[Move],
        rng: Random,
    ) -> None:
        self._position, self._suits, self._rng = position, suits, rng
        self._lines = played, better
        self.tally = Tally()

    def play_once(self, effort: Effort) -> None:
        position = reshuffled(self._position, self._rng)
        played, better = (
            play_out(play_route(position, line), self._suits, effort).won for line in self._lines
        )
        one = Tally(1, played, better, played != better)
        self.tally = Tally(*map(sum, zip(self.tally, one, strict=True)))


def reshuffled(position: Position, rng: Random) -> Position:
    """A position that looks the same to the player."""
    unseen = [*position.stock, *(card for column in position.columns for card in column.hidden)]
    # Which cards are unseen can be counted from the table. Sorting forgets where they lay.
    unseen.sort(key=lambda card: card.name)
    rng.shuffle(unseen)
    cards = iter(unseen)
    columns = [Column(tuple(islice(cards, len(down))), up) for down, up in position.columns]
    return position._replace(columns=tuple(columns), stock=tuple(cards))
