"""Lists every table that can come before a goal, with the fewest moves from each to it.

It is `engine.sketch.steps` and `Goal.is_reached` over again, compiled, and a test compares them.
A table is a row of bytes for each column, and is known by a sum of its columns' 64-bit hashes.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from game.engine.position import COLUMNS, RUN_LENGTH
from game.engine.puzzle import Aim, Goal
from game.engine.sketch import Sketch

# The page may have to search them all after a move, so an old tablet must manage this many.
MOST_TABLES = 6000
# A column can grow by twelve cards. Its row ends with its length.
MOST_IN_A_COLUMN = 19
_LENGTH = MOST_IN_A_COLUMN + 12
_ROOM, _SLOTS, _MOST_STEPS = 4 * MOST_TABLES, 1 << 16, 40 * MOST_TABLES
_ZOBRIST = np.random.default_rng(0).integers(1 << 62, size=(_LENGTH + 1, 64))
# The bits below these stand for a card turned in each column.
_BITS = {
    aim: 1 << COLUMNS + at
    for at, aim in enumerate([Aim.CARD, Aim.TWO_CARDS, Aim.COLUMN, Aim.CARD_AND_COLUMN, Aim.RUN])
}
_CARD, _TWO_CARDS, _COLUMN, _CARD_AND_COLUMN, _RUN = _BITS.values()

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Maze:
    start: Sketch
    goal: Goal
    _keys: Numbers
    _distances: Numbers

    def distance(self, table: Sketch) -> int | None:
        """None where the goal can no longer be reached."""
        key = _key(_rows(table), _marked(self.goal))
        found = int(self._distances[np.flatnonzero(self._keys == key)[0]])
        return None if found < 0 else found


def explore(start: Sketch, goal: Goal, fewest_moves: int = 1) -> Maze | None:
    """None if there are too many tables, or if the goal is nearer than `fewest_moves`."""
    met, keys, distances = _explore(_rows(start), _bit(goal), _marked(goal), fewest_moves)
    return None if met < 0 else Maze(start, goal, keys, distances)


def reachable(start: Sketch, goals: list[Goal]) -> list[Goal] | None:
    """By one search that stops at no goal. None if there are too many tables."""
    met, _, _ = _explore(_rows(start), 0, -1, 0)
    return None if met < 0 else [goal for goal in goals if met & _bit(goal)]


def _bit(goal: Goal) -> int:
    return _BITS[goal.aim] if goal.column is None else 1 << goal.column


def _marked(goal: Goal) -> int:
    return -1 if goal.column is None else goal.column


def _rows(table: Sketch) -> Bytes:
    rows = bytearray().join(each.ljust(_LENGTH, b"\0") + bytes([len(each)]) for each in table)
    return np.frombuffer(rows, np.uint8).reshape(COLUMNS, -1)


@njit(cache=True)
def _hash(table: Bytes, column: int, marked: int) -> int:
    total = _ZOBRIST[_LENGTH, int(column == marked)]
    for at in range(table[column, _LENGTH]):
        total ^= _ZOBRIST[at, table[column, at]]
    return int((total ^ total >> 31) * 0x2545F4914F6CDD1D)


@njit(cache=True)
def _key(table: Bytes, marked: int) -> int:
    """The same for tables that differ only in the order of the columns that are not marked."""
    key = 0
    for column in range(COLUMNS):
        key += _hash(table, column, marked)
    return key


@njit(cache=True)
def _group(table: Bytes, column: int) -> int:
    end, size = int(table[column, _LENGTH]), 1
    if end == 0 or table[column, end - 1] == 0:
        return 0
    while size < end and table[column, end - size - 1] == table[column, end - size] + 1:
        size += 1
    return size


@njit(cache=True)
def _goals_met(table: Bytes, cards_at_start: int) -> int:
    met, turned, cards = 0, 0, 0
    for column in range(COLUMNS):
        end = int(table[column, _LENGTH])
        cards += end
        if end == 0:
            met |= _COLUMN
        elif table[column, end - 1] == 0:
            turned += 1
            met |= 1 << column | _CARD
    met |= _TWO_CARDS * (turned > 1) | _RUN * (cards < cards_at_start)
    return met | _CARD_AND_COLUMN * (turned > 0 and met & _COLUMN > 0)


@njit(cache=True)
def _explore(start: Bytes, goal: int, marked: int, fewest: int) -> tuple[int, Numbers, Numbers]:
    """Every goal met, or -1 for no answer; each table's key; and its distance, or -1."""
    tables = np.empty((_ROOM, COLUMNS, _LENGTH + 1), np.uint8)
    keys, depths = np.empty(_ROOM, np.int64), np.empty(_ROOM, np.int64)
    distances, sources = np.empty(_ROOM, np.int64), np.empty(_MOST_STEPS, np.int64)
    ends, slots = np.empty(_MOST_STEPS, np.int64), np.zeros(_SLOTS, np.int16)
    hashes, free = np.empty(COLUMNS, np.int64), np.empty(COLUMNS, np.int64)
    cards = 0
    for column in range(COLUMNS):
        cards += start[column, _LENGTH]
    _copy(start, tables[0])
    keys[0], depths[0], distances[0] = _key(start, marked), 0, -1
    slots[keys[0] >> 40 & _SLOTS - 1] = 1
    number, known, unsolved, steps, met = -1, 1, 1, 0, 0
    while (number := number + 1) < known:
        if distances[number] == 0:
            continue
        table, empty = tables[number], -1
        for column in range(COLUMNS - 1, -1, -1):
            end = int(table[column, _LENGTH])
            hashes[column] = _hash(table, column, marked)
            free[column] = table[column, end - 1] % 16 if end else 0
            empty = empty if end else column
        for source in range(COLUMNS):
            size, end = _group(table, source), int(table[source, _LENGTH])
            for target in range(COLUMNS):
                least = most = free[target] - free[source]
                if target == empty:
                    least, most = 1, end - 1
                for count in range(max(least, 1), min(most, size) + 1):
                    if unsolved > MOST_TABLES or known == _ROOM or steps == _MOST_STEPS:
                        return -1, keys, distances
                    # The move is tried in place: it only writes past the target's end.
                    before = int(table[target, _LENGTH])
                    for at in range(count):
                        table[target, before + at] = table[source, end - count + at]
                    table[source, _LENGTH], table[target, _LENGTH] = end - count, before + count
                    if free[source] == 1 and _group(table, target) == RUN_LENGTH:
                        table[target, _LENGTH] = before + count - RUN_LENGTH
                    key = keys[number] - hashes[source] - hashes[target]
                    key += _hash(table, source, marked) + _hash(table, target, marked)
                    slot = key >> 40 & _SLOTS - 1
                    while slots[slot] and keys[slots[slot] - 1] != key:
                        slot = (slot + 1) % _SLOTS
                    if not slots[slot]:
                        here = _goals_met(table, cards)
                        if here & goal and depths[number] + 1 < fewest:
                            return -1, keys, distances
                        _copy(table, tables[known])
                        keys[known], depths[known] = key, depths[number] + 1
                        distances[known] = 0 if here & goal else -1
                        met, unsolved, known = met | here, unsolved - distances[known], known + 1
                        slots[slot] = known
                    sources[steps], ends[steps] = number, slots[slot] - 1
                    steps += 1
                    table[source, _LENGTH], table[target, _LENGTH] = end, before
    distance, spreads = 0, met & goal > 0
    while spreads:
        spreads = False
        for step in range(steps):
            if distances[ends[step]] == distance and distances[sources[step]] < 0:
                distances[sources[step]], spreads = distance + 1, True
        distance += 1
    return met, keys[:known], distances[:known]


@njit(cache=True)
def _copy(table: Bytes, into: Bytes) -> None:
    for column in range(COLUMNS):
        for at in range(_LENGTH + 1):
            into[column, at] = table[column, at]
