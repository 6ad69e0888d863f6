"""What the expert's games have shown, as tables that the network is taught to judge."""

import numpy as np

from game.engine.position import COLUMNS
from game.solver.expert.columns import BARE, EMPTY
from game.solver.expert.records import Boxed, Record, signed
from game.solver.kernel import kernel

_MOST_GROUPS = 104
SAMPLE = np.dtype(
    [
        # Each column's groups from its free end, as head and length; then 0 and its hidden cards.
        ("groups", np.uint8, (_MOST_GROUPS + COLUMNS, 2)),
        ("stage", np.uint8),
        ("number", np.float32),
    ],
    align=True,
)


class ReplayBuffer:
    """The latest of them, in a ring."""

    def __init__(self, capacity: int) -> None:
        self._ring = np.zeros(capacity, SAMPLE)
        self._added = 0

    def add(self, samples: Boxed) -> None:
        self._ring.put(np.arange(len(samples)) + self._added, samples, mode="wrap")
        self._added += len(samples)

    def draw(self, rng: np.random.Generator, stretches: int, length: int) -> Boxed:
        """Stretches of samples in the order of their coming, each from a multiple of `length`."""
        oldest = -(-max(0, self._added - len(self._ring)) // length)
        starts = rng.integers(oldest, self._added // length, (stretches, 1)) * length
        return self._ring.take(starts + np.arange(length), mode="wrap")


@kernel
def note(pools: Boxed, tables: Boxed, table: int, samples: Boxed, row: int) -> None:
    """Writes down a table of the last search."""
    pool, groups, at = pools[0], samples[row].groups, 0
    for index in range(COLUMNS):
        column = signed(tables[table].columns[index])
        while column >= BARE:
            groups[at, 0], groups[at, 1] = pool.head[column], pool.length[column]
            column, at = signed(pool.under[column]), at + 1
        groups[at, 0], groups[at, 1] = 0, column
        at += 1


@kernel
def lay_out(sample: Record, pool: Record, table: Record) -> None:
    """Makes the sample's table the pool's only one. Its columns are not looked for again."""
    at, table.turned = 0, False
    for index in range(COLUMNS):
        column = table.columns[index] = _column_at(sample, at)
        table.turned |= EMPTY < column < BARE
        pool.weighed[column] = False
        while column >= BARE:
            pool.head[column], pool.length[column] = sample.groups[at, 0], sample.groups[at, 1]
            at += 1
            pool.under[column] = column = _column_at(sample, at)
        at += 1


@kernel
def _column_at(sample: Record, at: int) -> int:
    return BARE + at if sample.groups[at, 0] else signed(sample.groups[at, 1])
