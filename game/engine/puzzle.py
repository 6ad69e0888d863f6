"""A position with a goal that the face-up cards decide. A card that turns stays unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from game.engine.errors import Illegal
from game.engine.moves import Move, TableMove
from game.engine.position import Position
from game.engine.principles import Principle
from game.engine.rules import play
from game.engine.sketch import UNKNOWN, Sketch, moved, sketch_of
from game.engine.view import visible

_FACE_DOWN = bytes([UNKNOWN])


class Aim(StrEnum):
    """Stored with puzzles, so a value must stay. `static/js/puzzles/goals.js` has them too."""

    CARD = "card"
    COLUMN = "column"
    RUN = "run"
    WIN = "win"
    # A card turns in one given column.
    DIG = "dig"
    CARD_AND_COLUMN = "card_and_column"
    TWO_CARDS = "two_cards"


class Goal(NamedTuple):
    aim: Aim
    column: int | None = None

    def is_reached(self, start: Sketch, table: Sketch) -> bool:
        match self.aim:
            case Aim.CARD:
                return _turned(table) > 0
            case Aim.COLUMN:
                return b"" in table
            case Aim.RUN:
                return sum(map(len, table)) < sum(map(len, start))
            case Aim.WIN:
                return not any(table)
            case Aim.DIG:
                return table[self.column or 0].endswith(_FACE_DOWN)
            case Aim.CARD_AND_COLUMN:
                return b"" in table and _turned(table) > 0
            case Aim.TWO_CARDS:
                return _turned(table) > 1


@dataclass(frozen=True)
class Composition:
    """A puzzle as it ships. Routes are in the moves' notation."""

    id: str
    deal: str
    # From the opening to the puzzle's position.
    moves: str
    goal: Aim
    column: int | None
    # One of the shortest.
    solution: str
    principle: Principle
    # A first guess.
    rating: int


def solves(position: Position, goal: Goal, route: Sequence[Move]) -> bool:
    """Whether the route's last move is the first to reach the goal. Raises `Illegal`."""
    start = table = sketch_of(visible(position))
    for move in route:
        if goal.is_reached(start, table):
            raise Illegal("the goal has been reached already")
        if not isinstance(move, TableMove):
            raise Illegal("a puzzle has no stock")
        position = play(position, move)
        if UNKNOWN in table[move.source][-move.count :] + table[move.target][-1:]:
            raise Illegal(f"{move}: that card was face down")
        table = moved(table, move)
    return goal.is_reached(start, table)


def _turned(table: Sketch) -> int:
    return sum([column[-1:] == _FACE_DOWN for column in table])
