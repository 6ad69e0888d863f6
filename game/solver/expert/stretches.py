"""A game cut wherever the player saw something new: a turned card, or a deal from the stock."""

from bisect import bisect_left
from itertools import pairwise

from game.engine.line import Line
from game.engine.position import Position
from game.engine.view import visible


def stretch_start(line: Line, ply: int) -> int:
    """The ply at which the player had first seen all that was seen by `ply`."""
    unseen = unseen_count(line.position_at(ply))
    return bisect_left(range(ply), -unseen, key=lambda at: -unseen_count(line.position_at(at)))


def stretches(line: Line) -> list[range]:
    """The plies of each, up to the cursor. Each but the last ends with a move that shows a card."""
    cuts = [line.ply]
    while cuts[-1]:
        cuts.append(stretch_start(line, cuts[-1] - 1))
    return [range(start, end) for start, end in pairwise(reversed(cuts))]


def unseen_count(position: Position) -> int:
    view = visible(position)
    return view.stock + sum(column.hidden for column in view.columns)
