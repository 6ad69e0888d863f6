"""What the network is told of a column: a list of numbered facts about its groups."""

from itertools import accumulate

from game.engine.cards import KING
from game.solver.expert.columns import BARE, EMPTY, RANK, SUIT_SHIFT
from game.solver.expert.records import Record, signed
from game.solver.kernel import kernel

# What a group lies on.
ON_FLOOR, ON_HIDDEN, ON_OTHER_SUIT, ON_HIGHER, ON_LOWER = range(5)
FOOTINGS = 5
DEPTHS = 10
SPANS = KING * (KING + 1) // 2
MOST_GROUPS, MOST_BREAKS = 8, 5
_SUIT_DEPTHS = 4

# Where each kind of fact begins.
FOOTING, HIDDEN, HEAD, TAIL, DEPTH, SPAN, BREAK, BASE, SHAPE, FEATURES = accumulate(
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
        BARE * (MOST_GROUPS + 1) * (MOST_BREAKS + 1),
    ]
)
# After those come the facts of each suit in turn: the ranks that a group spans, and how deep.
SUIT_FEATURES = SPANS * _SUIT_DEPTHS


@kernel
def describe(pool: Record, column: int, count: int) -> int:
    """Adds the column's facts to the `count` in `pool.features`, and returns the new count."""
    facts = pool.features
    groups = breaks = high = signed(0)
    in_sequence = False
    while column >= BARE:
        head, under = signed(pool.head[column]), signed(pool.under[column])
        high = (head & RANK) - 1
        low = high - signed(pool.length[column]) + 1
        below = (signed(pool.head[under]) & RANK) - signed(pool.length[under])
        footing = _footing(under, below, high)
        depth, span = _depth(groups, breaks), high * (high + 1) // 2 + low
        facts[count] = HEAD + high * FOOTINGS + footing
        facts[count + 1] = TAIL + (low * DEPTHS + depth) * 2 + in_sequence
        in_sequence = footing == ON_OTHER_SUIT
        facts[count + 2] = DEPTH + (high * DEPTHS + depth) * 2 + in_sequence
        facts[count + 3] = SPAN + span * 2 + (groups == 0)
        suit_fact = span * _SUIT_DEPTHS + min((groups + breaks + 1) // 3, _SUIT_DEPTHS - 1)
        facts[count + 4] = FEATURES + (head >> SUIT_SHIFT) * SUIT_FEATURES + suit_fact
        facts[count + 5] = FOOTING + footing * 2 + (breaks > 0)
        count += 6
        if footing >= ON_HIGHER:
            facts[count] = BREAK + below * KING + high
            count += 1
            breaks += 1
        groups += 1
        column = under
    if groups:
        facts[count] = BASE + column * KING + high
        count += 1
    shape = (column * (MOST_GROUPS + 1) + min(groups, MOST_GROUPS)) * (MOST_BREAKS + 1)
    facts[count] = SHAPE + shape + min(breaks, MOST_BREAKS)
    facts[count + 1] = HIDDEN + column * 2 + (groups > 0)
    return count + 2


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
