"""The learnt value of a table: the log-odds of winning from it.

Each fact of a column adds a row of numbers to the column's sums, which are kept. A table's sums are
those of its columns, so a move changes them by four rows. The first `WIDE` sums describe the whole
table. The rest are sixteen for each suit, and all suits are judged by the same weights.
"""

import numpy as np

from game.solver.expert.columns import SUMS
from game.solver.expert.features import FEATURES, SUIT_FEATURES, describe
from game.solver.expert.lanes import LANES, load, positive, spread, store, total
from game.solver.expert.records import Record, signed, single
from game.solver.kernel import kernel

STAGES = 6  # By the stock deals left.
WIDE = 64
DEEP = 2 * LANES
UNITS = WIDE + DEEP + LANES
# What is asked of a table: its worth where a line ends, and its promise, which is the log-odds that
# the best line passes through it.
QUESTIONS = 2
ENDING, PASSING = range(QUESTIONS)

NETWORK = np.dtype(
    [
        ("rows", np.float32, (FEATURES, WIDE)),
        ("suit_rows", np.float32, (SUIT_FEATURES, LANES)),
        ("stage_rows", np.float32, (STAGES, WIDE + LANES)),
        ("deep", np.float32, (WIDE, DEEP)),
        ("suit_deep", np.float32, (LANES, LANES)),
        ("deep_bias", np.float32, (STAGES, DEEP + LANES)),
        ("answers", np.float32, (STAGES, QUESTIONS, UNITS)),
        ("worth", np.float32, FEATURES),
        ("promise", np.float32, FEATURES),
        ("stage_worth", np.float32, STAGES),
    ]
)


@kernel
def weigh(network: Record, pool: Record, column: int) -> None:
    """Works out the column's sums, and the part of its worth that needs no other column."""
    at = column * SUMS
    first = second = third = fourth = spread(0)
    for lane in range(WIDE, SUMS, LANES):
        store(pool.sums, at + lane, first)
    worth = promise = single(0)
    for index in range(describe(pool, column, signed(0))):
        fact = signed(pool.features[index])
        if fact < FEATURES:
            worth += network.worth[fact]
            promise += network.promise[fact]
            first = first + load(network.rows, fact * WIDE)
            second = second + load(network.rows, fact * WIDE + LANES)
            third = third + load(network.rows, fact * WIDE + 2 * LANES)
            fourth = fourth + load(network.rows, fact * WIDE + 3 * LANES)
        else:
            suit, row = divmod(fact - FEATURES, SUIT_FEATURES)
            lane = at + WIDE + suit * LANES
            store(pool.sums, lane, load(pool.sums, lane) + load(network.suit_rows, row * LANES))
    store(pool.sums, at, first)
    store(pool.sums, at + LANES, second)
    store(pool.sums, at + 2 * LANES, third)
    store(pool.sums, at + 3 * LANES, fourth)
    pool.worth[column], pool.promise[column] = worth, promise


@kernel
def think(network: Record, stage: int, mind: Record) -> None:
    """Fills `mind.units` from the table's sums, whose positive parts are in `mind.active`."""
    bias = stage * (DEEP + LANES)
    low, high = load(network.deep_bias, bias), load(network.deep_bias, bias + LANES)
    # A second pair of sums lets the processor add without waiting for the last addition.
    odd_low = odd_high = spread(0)
    for unit in range(0, WIDE, 2):
        even, odd = spread(mind.active[unit]), spread(mind.active[unit + 1])
        low = low + even * load(network.deep, unit * DEEP)
        high = high + even * load(network.deep, unit * DEEP + LANES)
        odd_low = odd_low + odd * load(network.deep, unit * DEEP + DEEP)
        odd_high = odd_high + odd * load(network.deep, unit * DEEP + DEEP + LANES)
    spades = hearts = clubs = diamonds = load(network.deep_bias, bias + DEEP)
    for unit in range(LANES):
        row = load(network.suit_deep, unit * LANES)
        spades = spades + spread(mind.active[WIDE + unit]) * row
        hearts = hearts + spread(mind.active[WIDE + LANES + unit]) * row
        clubs = clubs + spread(mind.active[WIDE + 2 * LANES + unit]) * row
        diamonds = diamonds + spread(mind.active[WIDE + 3 * LANES + unit]) * row
    for lane in range(0, WIDE, LANES):
        store(mind.units, lane, load(mind.active, lane))
    store(mind.units, WIDE, positive(low + odd_low))
    store(mind.units, WIDE + LANES, positive(high + odd_high))
    suits = positive(spades) + positive(hearts) + (positive(clubs) + positive(diamonds))
    store(mind.units, WIDE + DEEP, suits)


@kernel
def answer(network: Record, stage: int, question: int, mind: Record) -> float:
    at = (stage * QUESTIONS + question) * UNITS
    sums = spread(0)
    for lane in range(0, UNITS, LANES):
        sums = sums + load(mind.units, lane) * load(network.answers, at + lane)
    return single(total(sums))
