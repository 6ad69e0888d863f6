"""The shortest win from an ending in which every card is face up."""

import heapq
from functools import lru_cache
from itertools import count, pairwise

from game.engine.moves import TableMove
from game.engine.position import RUN_LENGTH
from game.engine.sketch import CACHED_COLUMNS, Sketch, after, shape, steps

_MOST_WAITING = 5000


def shortest_win(start: Sketch) -> tuple[TableMove, ...] | None:
    """By A*, since an ending's empty columns make too many tables to list. None if it gives up."""
    order = count()
    waiting = [(joins_needed(start), 0, next(order), start, tuple[TableMove, ...]())]
    expanded = set()
    while waiting and len(waiting) < _MOST_WAITING:
        *_, table, route = heapq.heappop(waiting)
        if not any(table):
            return route
        if (key := shape(table)) not in expanded:
            expanded.add(key)
            for step in steps(table):
                end, longer = after(table, step), (*route, TableMove(*step[:3]))
                left = joins_needed(end)
                heapq.heappush(waiting, (len(longer) + left, left, next(order), end, longer))
    return None


def joins_needed(table: Sketch) -> int:
    """A move joins two groups at most, so no win is shorter."""
    return sum(map(_groups, table)) - sum(map(len, table)) // RUN_LENGTH


@lru_cache(CACHED_COLUMNS)
def _groups(column: bytes) -> int:
    return len(column) - sum(under == over + 1 for under, over in pairwise(column))
