"""The expert at the table: it looks, plans, plays the plan, and looks again."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.engine.moves import Move
from game.engine.position import Position
from game.engine.rules import play_route
from game.solver.expert.plan import Effort, plan
from game.solver.expert.search import Searcher
from game.solver.expert.sight import sight_of
from game.solver.expert.weights import read_network

QUICK = Effort(width=12, patience=6, second_looks=1, last_tries=0)
STANDARD = Effort(width=384, patience=12, second_looks=2, last_tries=1)
DEEP = Effort(width=1024, patience=14, second_looks=2, last_tries=1)
EFFORTS = {"quick": QUICK, "standard": STANDARD, "deep": DEEP}


class Game(NamedTuple):
    won: bool
    route: tuple[Move, ...]


@cache
def searcher_for(suits: int) -> Searcher:
    return Searcher(read_network(suits))


def decisions(
    position: Position, suits: int, effort: Effort = STANDARD
) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """Each plan with the position that it leads to, until the game is won or there is no plan."""
    while moves := plan(searcher_for(suits), sight_of(position, suits), effort).moves:
        position = play_route(position, moves)
        yield moves, position


def play_out(position: Position, suits: int, effort: Effort = STANDARD) -> Game:
    route: tuple[Move, ...] = ()
    won = position.won
    for moves, reached in decisions(position, suits, effort):
        route, won = route + moves, reached.won
    return Game(won, route)
