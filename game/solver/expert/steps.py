"""The steps from a table: a move, or a sequence of mixed suit carried through empty columns.

Carrying takes several moves, and the table looks worse after each but the last. As one step it
needs no room in the beam.
"""

from game.engine.position import COLUMNS
from game.solver.expert.columns import BARE, EMPTY, RANK, free_rank, with_group, without_cards
from game.solver.expert.records import Record, signed, single
from game.solver.expert.tree import NOWHERE, ROOT, slot_of
from game.solver.expert.valuing import focus, value_after
from game.solver.kernel import kernel

# Of two orders of the same moves, the one that turns a card sooner is the better.
_HURRY = 0.0001


@kernel
def expand(network: Record, pool: Record, search: Record, tables: Record, parent: int) -> None:
    """Adds the tables that are one step from this one."""
    columns = tables[parent].columns
    focus(network, pool, search, tables[parent])
    for rank in range(len(search.targets)):
        search.targets[rank] = 0
    empties = first_empty = 0
    for index in range(COLUMNS):
        search.targets[free_rank(pool, signed(columns[index]))] |= 1 << index
        if columns[index] == EMPTY:
            first_empty = first_empty or 1 << index
            empties += 1

    for source in range(COLUMNS):
        if parent == ROOT and search.barred_sources >> source & 1:
            continue
        column, groups, carried = signed(columns[source]), 0, 0
        # Each empty column doubles the number of groups that can be carried.
        while column >= BARE and groups < 1 << empties:
            search.lifted[groups] = column
            groups += 1
            length, high = signed(pool.length[column]), signed(pool.head[column]) & RANK
            under = signed(pool.under[column])
            for count in range(1 if groups == 1 else length, length + 1):
                targets = search.targets[high - length + count + 1]
                if count == length and under != EMPTY and 2 * groups <= 1 << empties:
                    targets |= first_empty
                target = 0
                while targets >> target:
                    if targets >> target & 1:
                        step = (source, target, carried + count, groups, count)
                        _take(network, pool, search, tables, parent, step)
                    target += 1
            if free_rank(pool, under) != high + 1:
                break
            column, carried = under, carried + length


@kernel
def _take(
    network: Record,
    pool: Record,
    search: Record,
    tables: Record,
    parent: int,
    step: tuple[int, int, int, int, int],
) -> None:
    source, target, cards, groups, count = step
    before = tables[parent]
    old_source, old_target = signed(before.columns[source]), signed(before.columns[target])
    lowest = search.lifted[groups - 1]
    left = without_cards(pool, lowest, count)
    head = signed(pool.head[lowest]) - signed(pool.length[lowest]) + count
    joined = with_group(pool, old_target, head, count)
    for index in range(groups - 2, -1, -1):
        group = search.lifted[index]
        joined = with_group(pool, joined, signed(pool.head[group]), signed(pool.length[group]))

    turns = (EMPTY < left < BARE) << source | (EMPTY < joined < BARE) << target
    if not before.turned and turns & search.barred_turns:
        return
    keys = search.keys
    key = before.key - keys[old_source] - keys[old_target] + keys[left] + keys[joined]
    slot = slot_of(search, tables, key)
    child = signed(search.slots[slot])
    is_new = child == NOWHERE
    if not is_new and child < search.layer_start:
        return
    move_cost = search.move_cost + single(0 if before.turned else _HURRY)
    credit = before.credit - move_cost * single(2 * groups - 1)
    if is_new:
        child = search.slots[slot] = search.size
        search.size += 1
    table, turned = tables[child], before.turned or turns != 0
    if is_new:
        change = old_source, old_target, left, joined
        table.value, table.policy = value_after(network, pool, search, change, turned)
    # Of two ways to the same table, the shorter stays.
    if not is_new and credit <= table.credit:
        return
    for index in range(COLUMNS):
        table.columns[index] = before.columns[index]
    table.columns[source], table.columns[target] = left, joined
    table.key, table.credit, table.parent = key, credit, parent
    table.source, table.target, table.count = source, target, cards
    table.turned = turned
    # A run leaves with the last group of the target, and bares what was under that.
    completes = groups == 1 and joined == pool.under[old_target]
    table.gained = before.gained or turns != 0 or completes
