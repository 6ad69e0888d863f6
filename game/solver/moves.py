"""The moves from a table, each with the untidiness that it leads to."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.moves import STOCK_DEAL, Move, TableMove
from game.engine.position import COLUMNS
from game.solver.cards import FLOOR, RANK
from game.solver.kernel import kernel
from game.solver.table import Table, continues, cost, deal_row, group_size, move_group
from game.solver.weights import Costs

# A count of 0 is a stock deal.
OPTION = np.dtype(
    [
        ("parent", np.int32),
        ("untidiness", np.int16),
        ("deals_left", np.uint8),
        ("source", np.uint8),
        ("target", np.uint8),
        ("count", np.uint8),
    ],
    align=True,
)
Option: TypeAlias = Any
Options: TypeAlias = NDArray[Any]

# Five groups of twelve, with five empty columns and each other to go to, and a stock deal.
MOST_OPTIONS = 5 * 12 * 5 + 5 * 4 + 1


def move_of(option: Option) -> Move:
    source, target, count = (int(option[name]) for name in ("source", "target", "count"))
    return TableMove(source, target, count) if count else STOCK_DEAL


@kernel
def play(table: Table, option: Option, costs: Costs) -> None:
    if option.count:
        move_group(table, option.source, option.target, option.count, costs)
    else:
        deal_row(table, costs)


@kernel
def list_options(table: Table, every: bool, costs: Costs, options: Options, end: int) -> int:
    """Appends every legal move, or only the promising ones, and returns the new end.

    The untidiness leaves out any run that the move completes.
    """
    for source in range(COLUMNS):
        card = table.free_card[source]
        size = group_size(table, source)
        for count in range(1, size + 1):
            below = table.below[card]
            lifted = table.untidiness - cost(table, below, card, costs)
            for target in range(COLUMNS):
                onto = table.free_card[target]
                # The source's own free card never fits: it is the lowest of the group.
                fits = onto == FLOOR or onto & RANK == (card & RANK) + 1
                if fits and (every or _is_promising(table, card, target, count, size)):
                    untidiness = lifted + cost(table, onto, card, costs)
                    _write(options[end], source, target, count, untidiness, table.deals_left)
                    end += 1
            card = below
    if table.deals_left:
        _write(options[end], 0, 0, 0, _untidiness_after_deal(table, costs), table.deals_left - 1)
        end += 1
    return end


@kernel
def _is_promising(table: Table, card: int, target: int, count: int, size: int) -> bool:
    onto = table.free_card[target]
    if count < size:
        # A group is split only to make a longer one.
        return continues(table, onto, card) and group_size(table, target) + count > size
    return bool(onto != FLOOR or table.below[card] != FLOOR)


@kernel
def _untidiness_after_deal(table: Table, costs: Costs) -> int:
    untidiness: int = table.untidiness
    card = table.stock_card
    for column in range(COLUMNS):
        untidiness += cost(table, table.free_card[column], card, costs)
        card = table.below[card]
    return untidiness


@kernel
def _write(
    option: Option, source: int, target: int, count: int, untidiness: int, deals_left: int
) -> None:
    option.source = source
    option.target = target
    option.count = count
    option.untidiness = untidiness
    option.deals_left = deals_left
