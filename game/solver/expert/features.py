"""What the network is told of a column: a list of numbered facts about its groups.

A fact is about the whole table or about one of its parts, which are the four suits and the twelve
seams. A seam lies between two neighbouring ranks, and hears of the cards that could meet there.
"""

from itertools import accumulate

from game.engine.cards import KING, SUITS
from game.solver.expert.columns import BARE, EMPTY, RANK, SUIT_SHIFT
from game.solver.expert.records import Record, signed
from game.solver.kernel import kernel

# What a group lies on.
ON_FLOOR, ON_HIDDEN, ON_OTHER_SUIT, ON_HIGHER, ON_LOWER = range(5)
FOOTINGS = 5
DEPTHS = 10
SPANS = KING * (KING + 1) // 2
MOST_GROUPS, MOST_BREAKS = 8, 5
SUIT_DEPTHS = 4
_SIZES = 4
_JOINED_DEPTHS = 3

# Where each kind of fact begins. The coarse kinds learn quickly what the fine ones then refine.
FOOTING, HIDDEN, HEAD, TAIL, DEPTH, SPAN, BREAK, BASE, KIND, END, GAP, LENGTH, SHAPE, FEATURES = (
    accumulate(
        [
            0,
            FOOTINGS * 2,  # What a group lies on, and whether a break covers it.
            BARE * 2,  # The face-down cards, and whether any card lies on them.
            KING * FOOTINGS,  # A group's highest rank, and what it lies on.
            KING * DEPTHS * 2,  # A rank at which a sequence or a group ends, and how deep.
            KING * DEPTHS * 2,  # A rank at which one begins, and how deep.
            SPANS * 2,  # The ranks that a group spans, and whether it is free.
            KING * KING,  # The two ranks of a break.
            BARE * KING,  # The face-down cards, and the rank that lies on them.
            DEPTHS * FOOTINGS * _SIZES,  # A group's depth, what it lies on, and its size.
            KING * 2,  # A rank at which a sequence or a group ends.
            KING * 2,  # How far apart the ranks of a break are.
            KING * 2,  # A group's length, and whether a break covers it.
            BARE * (MOST_GROUPS + 1) * (MOST_BREAKS + 1),
        ]
    )
)

SUIT_PARTS, SEAMS = len(SUITS), KING - 1
# After those come the facts of each part in turn. All suits share one list, and all seams another.
PART_FEATURES = 512
# A suit's facts are the ranks that a group spans, and how deep. These are a seam's.
LOWER_HEAD, UPPER_HEAD, LOWER_TAIL, UPPER_TAIL, JOINED, VACANT = accumulate(
    [
        0,
        DEPTHS * FOOTINGS,  # A group begins at the seam's lower rank, and so could cross it.
        DEPTHS * FOOTINGS,  # One begins at the upper rank.
        DEPTHS * 2,  # One ends at the lower rank.
        DEPTHS * 2,  # One ends at the upper rank, and so could take a card.
        _JOINED_DEPTHS,  # A group spans the seam.
    ]
)


@kernel
def describe(pool: Record, column: int) -> int:
    """Puts the column's facts in `pool.features`, and returns their number."""
    facts = pool.features
    count = groups = breaks = high = signed(0)
    in_sequence = False
    while column >= BARE:
        head, under = signed(pool.head[column]), signed(pool.under[column])
        high, length = (head & RANK) - 1, signed(pool.length[column])
        low = high - length + 1
        below = (signed(pool.head[under]) & RANK) - signed(pool.length[under])
        footing = _footing(under, below, high)
        depth, span = _depth(groups, breaks), high * (high + 1) // 2 + low
        start, end = depth * FOOTINGS + footing, depth * 2 + in_sequence
        facts[count] = HEAD + high * FOOTINGS + footing
        facts[count + 1] = TAIL + low * DEPTHS * 2 + end
        facts[count + 2] = END + low * 2 + in_sequence
        in_sequence = footing == ON_OTHER_SUIT
        facts[count + 3] = DEPTH + (high * DEPTHS + depth) * 2 + in_sequence
        facts[count + 4] = SPAN + span * 2 + (groups == 0)
        facts[count + 5] = FOOTING + footing * 2 + (breaks > 0)
        facts[count + 6] = KIND + start * _SIZES + (length > 1) + (length > 2) + (length > 5)
        facts[count + 7] = LENGTH + (length - 1) * 2 + (breaks > 0)
        suit_fact = span * SUIT_DEPTHS + min((groups + breaks + 1) // 3, SUIT_DEPTHS - 1)
        facts[count + 8] = FEATURES + (head >> SUIT_SHIFT) * PART_FEATURES + suit_fact
        count = _at_seam(pool, count + 9, high, LOWER_HEAD + start)
        count = _at_seam(pool, count, high - 1, UPPER_HEAD + start)
        count = _at_seam(pool, count, low, LOWER_TAIL + end)
        count = _at_seam(pool, count, low - 1, UPPER_TAIL + end)
        for seam in range(low, high):
            count = _at_seam(pool, count, seam, JOINED + min(breaks, _JOINED_DEPTHS - 1))
        if footing >= ON_HIGHER:
            facts[count] = BREAK + below * KING + high
            facts[count + 1] = GAP + KING + below - high
            count += 2
            breaks += 1
        groups += 1
        column = under
    if groups:
        facts[count] = BASE + column * KING + high
        count += 1
    else:
        for seam in range(SEAMS):
            count = _at_seam(pool, count, seam, VACANT + (column == EMPTY))
    shape = (column * (MOST_GROUPS + 1) + min(groups, MOST_GROUPS)) * (MOST_BREAKS + 1)
    facts[count] = SHAPE + shape + min(breaks, MOST_BREAKS)
    facts[count + 1] = HIDDEN + column * 2 + (groups > 0)
    return count + 2


@kernel
def _at_seam(pool: Record, count: int, seam: int, fact: int) -> int:
    """There is no seam above the king or below the ace, and such a fact is left out."""
    pool.features[count] = FEATURES + (SUIT_PARTS + seam) * PART_FEATURES + fact
    return count + (0 <= seam < SEAMS)


@kernel
def _footing(under: int, below: int, high: int) -> int:
    if under < BARE:
        return ON_FLOOR if under == EMPTY else ON_HIDDEN
    if below == high + 1:
        return ON_OTHER_SUIT
    return ON_HIGHER if below > high else ON_LOWER


@kernel
def _depth(groups: int, breaks: int) -> int:
    """How hard it is to dig down past so many groups, in `DEPTHS` classes."""
    if breaks == 0:
        return min(groups, 3)
    if breaks == 1:
        return 3 + min(groups, 3)
    if breaks == 2:
        return 7 if groups < 4 else 8
    return 9
