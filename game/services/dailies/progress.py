"""How far a game got, told without naming a card or a move."""

from typing import NamedTuple

from game.engine.deal import parse_deal
from game.engine.moves import PACKED_WIDTH, unpack
from game.engine.position import Position, opening
from game.engine.rules import play
from game.models import Game
from game.services.play import furthest

# The opening, and what follows each of the five stock deals.
_ROUNDS = 6
_RUN, _TURNED, _STUCK, _UNPLAYED = "🟩", "🟨", "⬛", "⬜"


class Progress(NamedTuple):
    runs: int
    turned: int
    # A square for each round.
    picture: str


def of(game: Game) -> Progress:
    """At the game's furthest table, which neither an undo nor a restart erases."""
    moves = furthest.moves_left_behind(game) or game.moves[: game.ply * PACKED_WIDTH]
    start = position = opening(parse_deal(game.deal.cards))
    marks = [start]
    for move in unpack(moves):
        before, position = position, play(position, move)
        if len(position.stock) < len(before.stock):
            marks.append(before)
    squares = "".join(map(_square, marks, [*marks[1:], position]))
    turned = _hidden(start) - _hidden(position)
    return Progress(len(position.completed), turned, squares.ljust(_ROUNDS, _UNPLAYED))


def _square(before: Position, after: Position) -> str:
    if len(after.completed) > len(before.completed):
        return _RUN
    return _TURNED if _hidden(after) < _hidden(before) else _STUCK


def _hidden(position: Position) -> int:
    return sum(len(hidden) for hidden, _ in position.columns)
