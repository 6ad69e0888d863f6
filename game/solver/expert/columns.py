"""Every column that one search has met, each under a number of its own.

A column is its last group and the number of the column under that, so a move looks up two numbers
and copies no cards. A column whose number is below `BARE` has no face-up card, and that many face
down: it is empty, or its card has been turned in thought only and nobody knows what it is.
"""

import numpy as np

from game.engine.position import RUN_LENGTH
from game.solver.expert.records import Record, signed
from game.solver.kernel import kernel

EMPTY = 0
BARE = 6
RANK = 0b1111
SUIT_SHIFT = 4
MOST_COLUMNS = 2**14
# How many numbers the network keeps for a column.
SUMS = 288
_SLOT_BITS = 15

POOL = np.dtype(
    [
        ("sums", np.float32, MOST_COLUMNS * SUMS),
        ("worth", np.float32, MOST_COLUMNS),
        ("policy", np.float32, MOST_COLUMNS),
        # The best score of a table in which a move made this column.
        ("record", np.float32, MOST_COLUMNS),
        ("code", np.uint32, MOST_COLUMNS),
        ("under", np.uint16, MOST_COLUMNS),
        # The last group's highest card, as a sketch writes it.
        ("head", np.uint8, MOST_COLUMNS),
        ("length", np.uint8, MOST_COLUMNS),
        ("weighed", np.uint8, MOST_COLUMNS),
        ("slots", np.uint16, 2**_SLOT_BITS),
        ("features", np.uint16, 2048),
        ("size", np.int64),
    ],
    align=True,
)


@kernel
def forget_columns(pool: Record) -> None:
    for slot in range(2**_SLOT_BITS):
        pool.slots[slot] = EMPTY
    for column in range(BARE):
        pool.weighed[column] = False
        pool.record[column] = -np.inf
    pool.size = BARE


@kernel
def _numbered(pool: Record, under: int, head: int, length: int) -> int:
    code = under << 10 | head << 4 | length
    slot = (code * 0x9E3779B1 >> 32 - _SLOT_BITS) & 2**_SLOT_BITS - 1
    while pool.slots[slot] != EMPTY:
        if pool.code[pool.slots[slot]] == code:
            return signed(pool.slots[slot])
        slot = (slot + 1) & 2**_SLOT_BITS - 1
    column: int = pool.size
    pool.size += 1
    pool.slots[slot] = column
    pool.code[column] = code
    pool.under[column] = under
    pool.head[column] = head
    pool.length[column] = length
    pool.weighed[column] = False
    pool.record[column] = -np.inf
    return column


@kernel
def with_group(pool: Record, column: int, head: int, length: int) -> int:
    """The column with a group laid on it, less the run that this may complete."""
    last_head, last_length = signed(pool.head[column]), signed(pool.length[column])
    if last_head - last_length == head:
        column, head, length = signed(pool.under[column]), last_head, last_length + length
    return column if length == RUN_LENGTH else _numbered(pool, column, head, length)


@kernel
def without_cards(pool: Record, column: int, count: int) -> int:
    """The column less so many cards of its last group."""
    under, length = signed(pool.under[column]), signed(pool.length[column])
    if count == length:
        return under
    return _numbered(pool, under, signed(pool.head[column]), length - count)


@kernel
def free_rank(pool: Record, column: int) -> int:
    """Zero for a bare column."""
    if column < BARE:
        return 0
    return (signed(pool.head[column]) & RANK) - signed(pool.length[column]) + 1
