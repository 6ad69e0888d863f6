"""A beam search over the cards that are face up. A card that it turns stays unknown."""

import numpy as np
from numpy.typing import NDArray

from game.engine.sketch import UNKNOWN
from game.solver.expert.columns import BARE, EMPTY, MOST_COLUMNS, forget_columns, with_group
from game.solver.expert.records import Boxed, Record, signed
from game.solver.expert.steps import expand
from game.solver.expert.tree import MOST_STEPS, NOWHERE, ROOT, WON_KEY, slot_of, write_line
from game.solver.expert.valuing import value_of
from game.solver.kernel import kernel

COLUMN_END = 0xFF
# More tables, and more columns, than the steps from one table can add.
HEADROOM = 1024
_INDEX_BITS = 20
# What the policy score of a table loses when a better one has made one of its new columns, or both.
_ONE_SEEN, _BOTH_SEEN = 1.0, 2.5
_CREDIT_WEIGHT = 10


@kernel
def find_line(
    networks: Boxed,
    pools: Boxed,
    searches: Boxed,
    tables: Boxed,
    cards: NDArray[np.uint8],
    width: int,
    patience: int,
    most_tables: int,
) -> tuple[int, float]:
    """The number of steps in the best line, which is left in `search.line`, and its score.

    The search ends after `patience` steps without a better table. With the stock empty, a line
    must turn a card or complete a run, and if none does the score is minus infinity.
    """
    network, pool, search = networks[0], pools[0], searches[0]
    _plant(network, pool, search, tables, cards)
    search.best, best_score, best_order, stalled = ROOT, -np.inf, -np.inf, 0
    for depth in range(MOST_STEPS + 1):
        stalled += 1
        for index in range(search.layer_start, search.size):
            table = tables[index]
            score = (
                np.inf if table.key == WON_KEY and not search.stage else table.value + table.credit
            )
            if score > best_order:
                best_order, stalled = score, 0
            if score > best_score and (search.stage or table.gained):
                search.best, best_score, stalled = index, score, 0
        if stalled >= patience or depth == MOST_STEPS or best_score == np.inf:
            break
        _narrow(pool, search, tables, width, signed(depth))
        search.layer_start = search.size
        for index in range(search.beam_starts[depth], search.beam_starts[depth + 1]):
            if search.size + HEADROOM < most_tables and pool.size + HEADROOM < MOST_COLUMNS:
                expand(network, pool, search, tables, signed(search.beam[index]))
    return write_line(search, tables, search.best), best_score


@kernel
def _plant(
    network: Record, pool: Record, search: Record, tables: Record, cards: NDArray[np.uint8]
) -> None:
    forget_columns(pool)
    for slot in range(search.slot_mask + 1):
        search.slots[slot] = NOWHERE
    root = tables[ROOT]
    root.key, root.credit, root.gained = 0, 0, False
    index, column = 0, signed(EMPTY)
    for card in cards:
        if card == COLUMN_END:
            root.columns[index] = column
            root.key += search.keys[column]
            root.gained |= EMPTY < column < BARE
            index, column = index + 1, EMPTY
        elif card == UNKNOWN:
            column += 1
        else:
            column = with_group(pool, column, signed(card), signed(1))
    root.turned = root.gained
    root.value, root.policy = value_of(network, pool, search, root)
    root.source = root.target = 0
    search.slots[slot_of(search, tables, root.key)] = ROOT
    search.layer_start, search.size = ROOT, 1


@kernel
def _narrow(pool: Record, search: Record, tables: Record, width: int, depth: int) -> None:
    """Adds the most promising tables of the last layer to `search.beam`."""
    start, count = search.layer_start, search.size - search.layer_start
    for index in range(start, search.size):
        table = tables[index]
        for column in (table.columns[table.source], table.columns[table.target]):
            pool.record[column] = max(pool.record[column], table.policy)
    for index in range(start, search.size):
        table = tables[index]
        # The same step in a worse setting would fill the beam with variations of one idea.
        left = pool.record[table.columns[table.source]] > table.policy
        joined = pool.record[table.columns[table.target]] > table.policy
        table.handicap = _BOTH_SEEN if left and joined else _ONE_SEEN * (left or joined)
        table.handicap -= _CREDIT_WEIGHT * table.credit
        order = signed((table.handicap - table.policy) * 2**16)
        search.ranking[index - start] = order << _INDEX_BITS | index
    if count > width:
        _select(search.ranking, count, width)
    first, kept = search.beam_starts[depth], min(count, width)
    for index in range(kept):
        search.beam[first + index] = search.ranking[index] & 2**_INDEX_BITS - 1
    search.beam_starts[depth + 1] = first + kept


@kernel
def _select(ranking: NDArray[np.int64], count: int, width: int) -> None:
    """Brings the `width` smallest to the front."""
    low, high = 0, count - 1
    while low < high:
        middle = (low + high) // 2
        pivot, ranking[middle] = ranking[middle], ranking[high]
        split = low
        for index in range(low, high):
            number = ranking[index]
            ranking[index], ranking[split] = ranking[split], number
            split += number < pivot
        ranking[high] = ranking[split]
        ranking[split] = pivot
        if split < width:
            low = split + 1
        else:
            high = split - 1
