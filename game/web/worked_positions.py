"""The strategy page's positions, as `python -m benchmarks.worked_positions` found them."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import Move, TableMove, parse_move, parse_route
from game.engine.position import Position
from game.engine.rules import play, play_route
from game.web.wording.cards import card_name, listed

SOURCE = Path(__file__).with_suffix(".json")
# A site stores each deal under its code, so a position with other cards needs another code.
WORKED_DEALS = ("STRATEGA", "STRATEGB", "STRATEGC")


class Step(NamedTuple):
    """A move for the reader, who counts columns from one."""

    source: int
    target: int
    cards: str


class Worked(NamedTuple):
    line: Line
    # The beginner's move and the expert's moves, up to the next card that either gets to see.
    tempting: Move
    better: tuple[Move, ...]
    # The expert's moves from the position to its win.
    win: tuple[Move, ...]
    # The expert played on from both choices, on so many reshuffles of the unseen cards.
    reshuffles: int
    tempting_wins: int
    better_wins: int

    @property
    def solved(self) -> Position:
        return play_route(self.line.position, self.better)

    def steps(self) -> Iterator[Step]:
        position = self.line.position
        for move in self.better:
            assert isinstance(move, TableMove)
            moving = position.columns[move.source].cards[-move.count :]
            yield Step(move.source + 1, move.target + 1, listed(map(card_name, moving)))
            position = play(position, move)


@cache
def positions() -> tuple[Worked, ...]:
    return tuple(
        Worked(
            line=Line.of(parse_deal(found.pop("deal")), parse_route(found.pop("before"))),
            tempting=parse_move(found.pop("tempting")),
            better=parse_route(found.pop("better")),
            win=parse_route(found.pop("win")),
            **found,
        )
        for found in json.loads(SOURCE.read_text())
    )
