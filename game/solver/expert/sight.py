"""All that the expert is ever told of a game, and the moves that it makes in thought."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from game.engine.moves import Move, TableMove
from game.engine.position import COLUMNS, Position
from game.engine.sketch import UNKNOWN, Sketch, moved, sketch_of
from game.engine.view import visible


class Sight(NamedTuple):
    sketch: Sketch
    deals_left: int
    suits: int

    @property
    def all_seen(self) -> bool:
        return not self.deals_left and not any(UNKNOWN in column for column in self.sketch)

    @property
    def turns_a_card(self) -> bool:
        """A face-down card has been uncovered in thought."""
        return any(column[-1] == UNKNOWN for column in self.sketch if column)

    @property
    def cards(self) -> int:
        return sum(map(len, self.sketch))

    def turned_by(self, move: TableMove) -> int | None:
        """The column in which the move that led here uncovered a face-down card."""
        for column in (move.source, move.target):
            if self.sketch[column] and self.sketch[column][-1] == UNKNOWN:
                return column
        return None

    def after(self, move: TableMove) -> "Sight":
        return Sight(moved(self.sketch, move), self.deals_left, self.suits)

    def after_all(self, line: Iterable[Move]) -> "Sight":
        """A stock deal at the end of the line is left undone."""
        return reduce(Sight.after, [move for move in line if isinstance(move, TableMove)], self)


def sight_of(position: Position, suits: int) -> Sight:
    view = visible(position)
    return Sight(sketch_of(view), view.stock // COLUMNS, suits)


def carrying(sketch: Sketch, source: int, target: int, count: int) -> list[TableMove]:
    """The moves that carry a sequence, of one suit or of several, through the empty columns."""
    cards = sketch[source][-count:]
    groups = [1]
    for at in range(1, count):
        if cards[at] == cards[at - 1] - 1:
            groups[-1] += 1
        else:
            groups.append(1)
    if len(groups) == 1:
        return [TableMove(source, target, count)]
    empty = [index for index, column in enumerate(sketch) if not column and index != target]
    return list(_carry(groups, source, target, empty))


def _carry(groups: list[int], source: int, target: int, empty: list[int]) -> Iterator[TableMove]:
    """The groups are given by their lengths, highest first."""
    if len(groups) == 1:
        yield TableMove(source, target, groups[0])
        return
    spare, *others = empty
    # As few as possible wait in the spare column, since those are carried twice.
    direct = min(len(groups) - 1, 2 ** len(others))
    yield from _carry(groups[direct:], source, spare, others)
    yield from _carry(groups[:direct], source, target, others)
    yield from _carry(groups[direct:], spare, target, others)
