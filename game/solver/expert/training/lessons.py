"""What the expert's games have shown, as tables that the network is taught to judge."""

import numpy as np
from numpy.typing import NDArray

from game.engine.position import COLUMNS
from game.solver.expert.features import describe
from game.solver.expert.records import Boxed, signed
from game.solver.expert.search import Searcher
from game.solver.kernel import kernel

_MOST_FACTS = 7 * 104 + 3 * COLUMNS


class Lessons:
    """The latest of them, in a ring. Each is a table, as a list of facts, and a number."""

    def __init__(self, capacity: int) -> None:
        self.facts = np.zeros((capacity, 1 + _MOST_FACTS), np.uint16)
        self.stages = np.zeros(capacity, np.uint8)
        self.numbers = np.zeros(capacity, np.float32)
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.stages))

    def add(self, searcher: Searcher, stage: int, table: int, number: float) -> int:
        """Takes a table of the searcher's last search, and returns its row."""
        row = self.added % len(self.stages)
        self.added += 1
        self.stages[row], self.numbers[row] = stage, number
        _note(searcher.pool, searcher.tables, table, self.facts[row])
        return row


@kernel
def _note(pools: Boxed, tables: Boxed, table: int, facts: NDArray[np.uint16]) -> None:
    pool, count = pools[0], signed(0)
    for column in tables[table].columns:
        count = describe(pool, signed(column), count)
    facts[0] = count
    for index in range(count):
        facts[1 + index] = pool.features[index]
