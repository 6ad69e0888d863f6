"""What a player may see. Whatever goes to a browser, or into a hint, passes through here."""

from functools import partial
from typing import Any, NamedTuple

from game.engine.position import Pile, Position


class ColumnView(NamedTuple):
    hidden: int
    cards: Pile


class View(NamedTuple):
    columns: tuple[ColumnView, ...]
    stock: int
    completed: tuple[Pile, ...]
    score: int


# Every reply makes ten, and a named tuple's own constructor is slow.
_column = partial(tuple.__new__, ColumnView)


def visible(position: Position) -> View:
    columns = tuple([_column((len(hidden), cards)) for hidden, cards in position.columns])
    return View(columns, len(position.stock), position.completed, position.score)


def unseen(position: Position) -> set[int]:
    """The ids of the cards that lie face down or in the stock."""
    hidden = (card for column in position.columns for card in column.hidden)
    return {card.place for card in (*hidden, *position.stock)}


def snapshot(position: Position) -> dict[str, Any]:
    """The visible table in the protocol's fields."""
    view = visible(position)
    return {
        "columns": [
            {"hidden": hidden, "cards": [card.name for card in cards]}
            for hidden, cards in view.columns
        ],
        "ids": [[card.place for card in cards] for _, cards in view.columns],
        "stock": view.stock,
        "completed": [run[0].suit for run in view.completed],
        "completed_ids": [[card.place for card in run] for run in view.completed],
        "score": view.score,
    }
