"""The learnt value of a table: the log-odds of winning from it.

Each fact of a column adds a row of numbers to the column's sums, which are kept. A table's sums are
those of its columns, so a move changes them by four rows. The first `WIDE` sums describe the whole
table. The rest are sixteen for each suit and for each seam. All suits are judged by the same
weights, and so are all seams: what is learnt of sevens and eights holds for twos and threes too.
"""

import numpy as np

from game.solver.expert.columns import SUMS
from game.solver.expert.features import FEATURES, PART_FEATURES, SUIT_PARTS, describe
from game.solver.expert.lanes import LANES, load, positive, spread, store, total
from game.solver.expert.records import Record, signed, single
from game.solver.kernel import kernel

STAGES = 6  # By the stock deals left.
# A stage has two phases, since a line that has turned a card will go on and another ends in a deal.
PHASES = 2 * STAGES
WIDE = DEEP = 2 * LANES
FIRST_SEAM = WIDE + SUIT_PARTS * LANES
# The units are those of the whole table, of the suits, of the seams, and then the deep ones.
SUIT_UNITS, SEAM_UNITS, DEEP_UNITS = WIDE, WIDE + LANES, WIDE + 2 * LANES
UNITS = DEEP_UNITS + DEEP
# What is asked of a table: its worth where a line ends, and its policy, which is the log-odds that
# the best line passes through it.
QUESTIONS = 2
ENDING, PASSING = range(QUESTIONS)

NETWORK = np.dtype(
    [
        ("rows", np.float32, (FEATURES, WIDE)),
        # The suits' rows, and the seams'.
        ("part_rows", np.float32, (2, PART_FEATURES, LANES)),
        ("stage_rows", np.float32, (STAGES, SUMS)),
        ("suit_deep", np.float32, (LANES, LANES)),
        ("suit_bias", np.float32, (STAGES, LANES)),
        ("deep", np.float32, (DEEP_UNITS, DEEP)),
        ("deep_bias", np.float32, (PHASES, DEEP)),
        # The last are added in every phase.
        ("answers", np.float32, (PHASES + 1, QUESTIONS, UNITS)),
        ("plain", np.float32, (FEATURES, QUESTIONS)),
        ("phase_worth", np.float32, PHASES),
    ]
)


@kernel
def part_of(fact: int) -> tuple[int, int]:
    """Where a part's fact is added in the sums, and where its row begins in `part_rows`."""
    part, row = divmod(fact - FEATURES, PART_FEATURES)
    return WIDE + part * LANES, ((part >= SUIT_PARTS) * PART_FEATURES + row) * LANES


@kernel
def weigh(network: Record, pool: Record, column: int) -> None:
    """Works out the column's sums, and the part of its worth that needs no other column."""
    at = column * SUMS
    first = second = spread(0)
    for lane in range(WIDE, SUMS, LANES):
        store(pool.sums, at + lane, first)
    worth = policy = single(0)
    for index in range(describe(pool, column)):
        fact = signed(pool.features[index])
        if fact < FEATURES:
            worth += network.plain[fact, ENDING]
            policy += network.plain[fact, PASSING]
            first = first + load(network.rows, fact * WIDE)
            second = second + load(network.rows, fact * WIDE + LANES)
        else:
            lane, row = part_of(fact)
            store(pool.sums, at + lane, load(pool.sums, at + lane) + load(network.part_rows, row))
    store(pool.sums, at, first)
    store(pool.sums, at + LANES, second)
    pool.worth[column], pool.policy[column] = worth, policy


@kernel
def forward(network: Record, phase: int, activations: Record) -> None:
    """The forward pass: fills `units` from `active`, the positive parts of the sums."""
    for lane in range(0, WIDE, LANES):
        store(activations.units, lane, load(activations.active, lane))
    _forward_suits(network, activations)
    seams = spread(0)
    for lane in range(FIRST_SEAM, SUMS, LANES):
        seams = seams + load(activations.active, lane)
    store(activations.units, SEAM_UNITS, seams)

    low, high = load(network.deep_bias, phase * DEEP), load(network.deep_bias, phase * DEEP + LANES)
    # A second pair of sums lets the processor add without waiting for the last addition.
    odd_low = odd_high = spread(0)
    for unit in range(0, DEEP_UNITS, 2):
        even, odd = spread(activations.units[unit]), spread(activations.units[unit + 1])
        low = low + even * load(network.deep, unit * DEEP)
        high = high + even * load(network.deep, unit * DEEP + LANES)
        odd_low = odd_low + odd * load(network.deep, unit * DEEP + DEEP)
        odd_high = odd_high + odd * load(network.deep, unit * DEEP + DEEP + LANES)
    store(activations.units, DEEP_UNITS, positive(low + odd_low))
    store(activations.units, DEEP_UNITS + LANES, positive(high + odd_high))


@kernel
def _forward_suits(network: Record, activations: Record) -> None:
    spades = hearts = clubs = diamonds = load(network.suit_bias, activations.stage * LANES)
    for unit in range(LANES):
        row = load(network.suit_deep, unit * LANES)
        spades = spades + spread(activations.active[WIDE + unit]) * row
        hearts = hearts + spread(activations.active[WIDE + LANES + unit]) * row
        clubs = clubs + spread(activations.active[WIDE + 2 * LANES + unit]) * row
        diamonds = diamonds + spread(activations.active[WIDE + 3 * LANES + unit]) * row
    store(activations.suit_sums, 0, spades)
    store(activations.suit_sums, LANES, hearts)
    store(activations.suit_sums, 2 * LANES, clubs)
    store(activations.suit_sums, 3 * LANES, diamonds)
    suits = positive(spades) + positive(hearts) + (positive(clubs) + positive(diamonds))
    store(activations.units, SUIT_UNITS, suits)


@kernel
def answers_of(phase: int, question: int) -> tuple[int, int]:
    """Where the phase's own weights for a question begin in `answers`, and the common ones."""
    return (phase * QUESTIONS + question) * UNITS, (PHASES * QUESTIONS + question) * UNITS


@kernel
def answer(network: Record, phase: int, question: int, activations: Record) -> float:
    own, common = answers_of(phase, question)
    sums = spread(0)
    for lane in range(0, UNITS, LANES):
        weights = load(network.answers, own + lane) + load(network.answers, common + lane)
        sums = sums + load(activations.units, lane) * weights
    return single(total(sums))
