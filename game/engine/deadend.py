"""Whether anything can still be achieved, by trying every sequence of moves up to a cap."""

from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from game.engine.position import RUNS_TO_WIN
from game.engine.sketch import (
    Sketch,
    Step,
    after,
    completes_a_run,
    shape,
    sketch_of,
    steps,
    turns_a_card,
)
from game.engine.view import View

MAX_MOVES_TRIED = 2500
MAX_ROUTE_LENGTH = 12


class Finding(NamedTuple):
    """Neither a route nor a proof means that the search met a cap."""

    route: tuple[Step, ...] = ()
    proved_stuck: bool = False


def is_dead_end(view: View) -> bool:
    """True only when it is proved that no moves make progress, so that the game is lost."""
    if view.stock or len(view.completed) == RUNS_TO_WIN:
        return False
    return find_progress(sketch_of(view)).proved_stuck


def find_progress(start: Sketch, avoid: Collection[Sketch] = ()) -> Finding:
    """Looks for the shortest route that turns a card, completes a run or empties a column.

    Emptying counts only when more columns are empty than at the start: filling one to free
    another gains nothing by itself, and the search goes on from there.
    """
    empty_columns = start.count(b"")
    seen = {shape(start)}
    queue: deque[tuple[Sketch, tuple[Step, ...]]] = deque([(start, ())])
    tried = 0
    while queue:
        sketch, route = queue.popleft()
        if tried >= MAX_MOVES_TRIED or len(route) == MAX_ROUTE_LENGTH:
            return Finding()
        for step in steps(sketch):
            tried += 1
            end = after(sketch, step)
            if end in avoid:
                continue
            if (
                turns_a_card(step)
                or completes_a_run(sketch, step)
                or end.count(b"") > empty_columns
            ):
                return Finding(route=(*route, step))
            if (key := shape(end)) not in seen:
                seen.add(key)
                queue.append((end, (*route, step)))
    return Finding(proved_stuck=True)
