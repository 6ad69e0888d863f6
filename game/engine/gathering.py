"""The end of a game in which nothing is left but to put the groups together."""

from game.engine.moves import Move, TableMove
from game.engine.position import Column, Position
from game.engine.rules import group_size, legal_moves, play

_MOST_POSITIONS = 200


def gathering_route(position: Position) -> tuple[Move, ...] | None:
    """A win made only of joining whole groups in suit and lifting them onto empty columns.

    There is none while the player has any card left to see.
    """
    if position.won or position.stock or any(column.hidden for column in position.columns):
        return None
    seen: set[tuple[Column, ...]] = set()
    waiting: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    while waiting and len(seen) < _MOST_POSITIONS:
        position, route = waiting.pop()
        if position.won:
            return route
        if position.columns not in seen:
            seen.add(position.columns)
            waiting += [(play(position, move), (*route, move)) for move in _gathering(position)]
    return None


def _gathering(position: Position) -> list[Move]:
    """The joins come last, to be tried first."""
    lifts: dict[int, Move] = {}
    joins: list[Move] = []
    for move in legal_moves(position):
        assert isinstance(move, TableMove)
        source, target = position.columns[move.source].cards, position.columns[move.target].cards
        if move.count != group_size(source):
            continue
        if target and source[-move.count].continues(target[-1]):
            joins.append(move)
        elif not target and move.count < len(source):
            lifts.setdefault(move.source, move)
    return [*lifts.values(), *joins]
