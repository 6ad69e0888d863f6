"""Positions drawn as text: a row for each column, the free end on the right.

    [4H 9S] 8S 7S     two face-down cards under two open ones
    -                 an empty column

Columns left undrawn hold a lone king of diamonds, which takes only a queen.
"""

from itertools import count

from game.engine.cards import parse_card
from game.engine.deal import Deal
from game.engine.line import Line
from game.engine.position import COLUMNS, OPENING_SCORE, Column, Pile, Position


def run(suit: str, ranks: str = "KQJT98765432A") -> str:
    return " ".join(rank + suit for rank in ranks)


def drawn(text: str, stock: str = "", runs: int = 0, score: int = OPENING_SCORE) -> Position:
    places = count()

    def pile(names: str) -> Pile:
        return tuple(parse_card(name, next(places)) for name in names.split())

    rows = text.strip().splitlines()
    rows += ["KD"] * (COLUMNS - len(rows))
    columns = []
    for row in rows:
        hidden, _, cards = row.strip(" -[").rpartition("]")
        columns.append(Column(pile(hidden), pile(cards)))
    return Position(tuple(columns), pile(stock), tuple(pile(run("S")) for _ in range(runs)), score)


def line_from(position: Position) -> Line:
    """A line that opens at `position`. Its deal is a blank, so nothing can peek at it."""
    return Line(Deal((), 4), "", 0, position, (position,))


def row(column: Column) -> str:
    hidden, cards = (" ".join(card.name for card in pile) for pile in column)
    return f"[{hidden}] {cards}" if hidden else cards or "-"


def places(position: Position) -> list[int]:
    """Which cards the position holds, wherever they lie."""
    piles = [position.stock, *position.completed]
    piles += [pile for column in position.columns for pile in column]
    return sorted(card.place for pile in piles for card in pile)
