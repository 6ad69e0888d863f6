"""What a player may see. Whatever goes to a browser, or into a hint, passes through here."""

from typing import NamedTuple

from game.engine.position import Pile, Position


class ColumnView(NamedTuple):
    hidden: int
    cards: Pile


class View(NamedTuple):
    columns: tuple[ColumnView, ...]
    stock: int
    completed: tuple[Pile, ...]
    score: int


def visible(position: Position) -> View:
    columns = tuple([ColumnView(len(hidden), cards) for hidden, cards in position.columns])
    return View(columns, len(position.stock), position.completed, position.score)
