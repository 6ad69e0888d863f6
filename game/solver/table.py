"""A position as a fixed-size record, and the rules on it.

A column is a linked list from its free card down, so a move relinks cards and shifts nothing.
The untidiness and the columns' keys are kept up to date card by card.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import ACE
from game.engine.position import COLUMNS, RUN_LENGTH, Position
from game.solver.cards import FACE_DOWN, FLOOR, IDENTITY, RANK, face_mask, number_cards
from game.solver.kernel import kernel
from game.solver.weights import Costs

TABLE = np.dtype(
    [
        ("column_keys", np.uint64, COLUMNS),
        # For each card, the one beneath it. The stock is a list too, in dealing order.
        ("below", np.uint8, IDENTITY + 1),
        ("free_card", np.uint8, COLUMNS),
        ("height", np.uint8, COLUMNS),
        ("stock_card", np.uint8),
        ("deals_left", np.uint8),
        ("runs", np.uint8),
        ("face_down", np.uint8),
        ("face_mask", np.uint8),
        ("untidiness", np.int16),
        # Where the search keeps the moves that led here.
        ("step", np.int32),
    ],
    align=True,
)
# One record of `TABLE`, and an array of them. Only compiled code reads their fields by name.
Table: TypeAlias = Any
Tables: TypeAlias = NDArray[Any]

_CARD_KEYS = np.random.default_rng(1).integers(2**64, size=(105, 256), dtype=np.uint64)
_COLUMN_SALTS = _CARD_KEYS[-1, :COLUMNS].copy()
_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def table_of(position: Position, costs: Costs) -> Tables:
    """An array that holds just this position."""
    cards = [card for column in position.columns for pile in column for card in pile]
    cards += position.stock
    suits = len({card.suit for card in (*cards, *(run[0] for run in position.completed))})
    number = number_cards(cards, suits)
    tables = np.zeros(1, TABLE)
    table = tables[0]
    table["face_mask"] = face_mask(suits)
    table["runs"] = len(position.completed)
    table["deals_left"] = len(position.stock) // COLUMNS
    table["face_down"] = sum(len(column.hidden) for column in position.columns)
    for index, column in enumerate(position.columns):
        pile = [number[card] | FACE_DOWN for card in column.hidden]
        pile += [number[card] for card in column.cards]
        _lay(tables, index, np.array(pile, np.uint8), costs)
    stock = [*(number[card] for card in position.stock), FLOOR]
    table["stock_card"] = stock[0]
    table["below"][stock[:-1]] = stock[1:]
    return tables


@kernel
def _lay(tables: Tables, column: int, pile: NDArray[np.uint8], costs: Costs) -> None:
    for card in pile:
        _put(tables[0], column, card, costs)


@kernel
def key_of(table: Table) -> np.uint64:
    """Equal for positions that play alike: twins, and with no stock left, columns may swap."""
    deals_left = np.uint64(table.deals_left)
    key = deals_left
    for column in range(COLUMNS):
        mixed = (table.column_keys[column] + deals_left * _COLUMN_SALTS[column]) * _ODD
        key += (mixed ^ mixed >> _HALF) * _ODD
    return key


@kernel
def cost(table: Table, below: int, above: int, costs: Costs) -> int:
    return int(costs[below & table.face_mask, above & table.face_mask])


@kernel
def continues(table: Table, below: int, above: int) -> bool:
    return bool(below & table.face_mask == (above & table.face_mask) + 1)


@kernel
def group_size(table: Table, column: int) -> int:
    card = table.free_card[column]
    if card == FLOOR:
        return 0
    size = 1
    while continues(table, table.below[card], card):
        card = table.below[card]
        size += 1
    return size


@kernel
def move_group(table: Table, source: int, target: int, count: int, costs: Costs) -> None:
    # Lifting reverses the cards' links, so that they can be put down highest first.
    hand = FLOOR
    for _ in range(count):
        card = _lift(table, source, costs)
        table.below[card] = hand
        hand = card
    while hand != FLOOR:
        card, hand = hand, table.below[hand]
        _put(table, target, card, costs)
    _turn_up(table, source, costs)
    _remove_run(table, target, costs)


@kernel
def deal_row(table: Table, costs: Costs) -> None:
    table.deals_left -= 1
    for column in range(COLUMNS):
        card = table.stock_card
        table.stock_card = table.below[card]
        _put(table, column, card, costs)
        _remove_run(table, column, costs)


@kernel
def _remove_run(table: Table, column: int, costs: Costs) -> None:
    if table.free_card[column] & RANK == ACE and group_size(table, column) == RUN_LENGTH:
        for _ in range(RUN_LENGTH):
            _lift(table, column, costs)
        table.runs += 1
        _turn_up(table, column, costs)


@kernel
def _turn_up(table: Table, column: int, costs: Costs) -> None:
    if table.free_card[column] & FACE_DOWN:
        _put(table, column, _lift(table, column, costs) & IDENTITY, costs)
        table.face_down -= 1


@kernel
def _put(table: Table, column: int, card: int, costs: Costs) -> None:
    below = table.free_card[column]
    table.below[card & IDENTITY] = below
    table.free_card[column] = card
    table.column_keys[column] ^= _CARD_KEYS[table.height[column], card & table.face_mask]
    table.height[column] += 1
    table.untidiness += cost(table, below, card, costs)


@kernel
def _lift(table: Table, column: int, costs: Costs) -> int:
    card: int = table.free_card[column]
    below = table.below[card & IDENTITY]
    table.free_card[column] = below
    table.height[column] -= 1
    table.column_keys[column] ^= _CARD_KEYS[table.height[column], card & table.face_mask]
    table.untidiness -= cost(table, below, card, costs)
    return card
