"""A beam search by depth. One that leaves nothing out is an exhaustive search."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from game.engine.moves import Move
from game.engine.position import Position
from game.solver.layer import NO_SCORE, STAGES, advance, workspace
from game.solver.moves import move_of
from game.solver.table import TABLE, table_of
from game.solver.weights import Weights, costs_of

# These two bound the memory.
MOST_TABLES_A_LAYER = 2**18
_MOST_STEPS = 2**24
_USUAL_PLIES = 256
# A stage is closed after so many plies without a tidier table. The next gets at least `_GRACE`.
_PATIENCE = 24
_GRACE = 8

OutOfTime = Callable[[], bool]


class Outcome(NamedTuple):
    route: tuple[Move, ...] | None
    # The search ran out of tables without having left out one that it listed.
    exhausted: bool


def beam(
    position: Position, weights: Weights, width: int, out_of_time: OutOfTime, plies: int = 1000
) -> Outcome:
    """Follows the `width` tidiest tables of each stage, by promising moves, for so many plies."""
    search = _Search(position, weights, width, every=False)
    best, stalled = [NO_SCORE] * STAGES, [0] * STAGES
    earliest = search.stages - 1
    for ply in search.plies():
        for stage, untidiness in enumerate(search.work.best.tolist()):
            stalled[stage] = 0 if untidiness < best[stage] else stalled[stage] + 1
            best[stage] = min(best[stage], untidiness)
        if stalled[earliest] > _PATIENCE:
            search.close_stage(earliest)
            earliest -= 1
            stalled[earliest] = min(stalled[earliest], _PATIENCE - _GRACE)
        if ply >= plies or out_of_time():
            break
    return search.outcome()


def sweep(position: Position, weights: Weights, width: int, out_of_time: OutOfTime) -> Outcome:
    """Tries every legal move from every table, and gives up when they do not fit the width."""
    search = _Search(position, weights, width, every=True)
    for _ in search.plies():
        if not search.whole or out_of_time():
            break
    return search.outcome()


class _Search:
    def __init__(self, position: Position, weights: Weights, width: int, *, every: bool) -> None:
        costs = costs_of(weights)
        self.layer = table_of(position, costs)
        self.stages = int(self.layer["deals_left"][0]) + 1
        self.width = min(width, MOST_TABLES_A_LAYER // self.stages)
        self.every = every
        self.layers = np.empty((2, self.width * self.stages), TABLE)
        layer_size = self.layers.shape[1]
        self.work = workspace(costs, layer_size, min(_MOST_STEPS, layer_size * _USUAL_PLIES))
        # Step 0 is the position itself.
        self.steps = 1
        self.whole = True
        self.won = False

    def plies(self) -> Iterator[int]:
        """Advances a ply at a time, until there is a win, no table left, or no room."""
        ply = 0
        while len(self.layer) and self.steps + self.layers.shape[1] <= len(self.work.steps):
            ply += 1
            following = self.layers[ply % 2]
            size, whole, self.won = advance(
                self.layer, following, self.width, self.every, self.steps, self.work
            )
            self.layer = following[:size]
            self.steps += size
            self.whole &= whole
            if self.won:
                return
            yield ply

    def close_stage(self, stage: int) -> None:
        kept = np.searchsorted(self.layer["deals_left"], stage)
        self.whole &= bool(kept == len(self.layer))
        self.layer = self.layer[:kept]

    def outcome(self) -> Outcome:
        if not self.won:
            return Outcome(None, self.whole and len(self.layer) == 0)
        route, step = [], self.steps - 1
        while step:
            route.append(move_of(self.work.steps[step]))
            step = self.work.steps[step]["parent"]
        return Outcome(tuple(reversed(route)), exhausted=False)
