"""A narrow search, a few moves deep, for the best thing to do with the visible cards."""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from game.engine.appraisal import column_cost, standing
from game.engine.sketch import Sketch, Step, after, shape, steps

DEPTH = 6
WIDTH = 12
# What each move adds to a route's cost, so that a longer route has to earn its length.
EFFORT = 11


class _Route(NamedTuple):
    cost: int  # Against the table where the search began.
    steps: tuple[Step, ...]
    end: Sketch


def best_route(start: Sketch, avoid: Iterable[Sketch]) -> tuple[Step, ...]:
    """The cheapest route found to a better standing that passes none of `avoid`, or ()."""
    to_beat = standing(start)
    seen = {shape(start), *map(shape, avoid)}
    beam = [_Route(0, (), start)]
    best: _Route | None = None
    for _ in range(DEPTH):
        beam = _extend(beam, seen)
        for route in beam:
            if (best is None or route.cost < best.cost) and standing(route.end) < to_beat:
                best = route
    return best.steps if best else ()


def _extend(beam: list[_Route], seen: set[Sketch]) -> list[_Route]:
    """The cheapest routes one move longer that end somewhere new. Adds their ends to `seen`."""
    candidates = []
    for route in beam:
        costs = [column_cost(column) for column in route.end]
        for step in steps(route.end):
            source, target, _, left, joined = step
            change = column_cost(left) + column_cost(joined) - costs[source] - costs[target]
            candidates.append((route.cost + change + EFFORT, route, step))
    candidates.sort(key=itemgetter(0))

    longer: list[_Route] = []
    for cost, route, step in candidates:
        end = after(route.end, step)
        if (key := shape(end)) not in seen:
            seen.add(key)
            longer.append(_Route(cost, (*route.steps, step), end))
            if len(longer) == WIDTH:
                break
    return longer
