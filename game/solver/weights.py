"""How untidy a position is: the sum of a cost for each card and what it lies on."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import KING
from game.solver.cards import FACE_DOWN, FLOOR, IDENTITY, RANK

Costs = NDArray[np.int16]


class Weights(NamedTuple):
    """Lower is better. A card on the next higher card of its own suit costs nothing."""

    on_other_suit: int  # In sequence, but not in suit.
    on_higher: int  # On a rank that is higher by two or more.
    on_next_lower: int  # On the very rank that could have gone on it.
    on_lower: int  # On any other lower rank, or its own.
    king_on_card: int
    on_floor: int  # This is what makes an empty column valuable.
    king_on_floor: int
    on_face_down: int  # Added to the cost of lying on that card.


# Tuned for the most wins with narrow beams. It shuns sequences of mixed suit, which are so easy to
# make that they would fill the beam.
WINNING = Weights(
    on_other_suit=108,
    on_higher=42,
    on_next_lower=62,
    on_lower=60,
    king_on_card=44,
    on_floor=58,
    king_on_floor=43,
    on_face_down=36,
)
# Tuned for short routes. It is close to a count of the joins that are still to be made.
SHORTENING = Weights(
    on_other_suit=70,
    on_higher=58,
    on_next_lower=47,
    on_lower=60,
    king_on_card=60,
    on_floor=64,
    king_on_floor=41,
    on_face_down=20,
)
# The taste of a player who cannot plan far: any sequence is good, and a turned card is better.
_BLIND = Weights(
    on_other_suit=35,
    on_higher=70,
    on_next_lower=70,
    on_lower=70,
    king_on_card=70,
    on_floor=60,
    king_on_floor=60,
    on_face_down=100,
)


@cache
def costs_of(weights: Weights) -> Costs:
    """`costs[below, above]`, for cards masked with their game's `face_mask`."""
    below, above = np.ogrid[:256, :256]
    step = (below & RANK) - (above & RANK)
    is_king = above & RANK == KING
    cases = [
        ((below == FLOOR) & is_king, weights.king_on_floor),
        (below == FLOOR, weights.on_floor),
        (is_king, weights.king_on_card),
        (below & IDENTITY == (above & IDENTITY) + 1, 0),
        (step == 1, weights.on_other_suit),
        (step == -1, weights.on_next_lower),
        (step > 1, weights.on_higher),
    ]
    costs = np.select([case for case, _ in cases], [cost for _, cost in cases], weights.on_lower)
    return np.asarray(costs + weights.on_face_down * (below >= FACE_DOWN), np.int16)


@cache
def blind_costs() -> Costs:
    """Costs that are the same whatever a face-down card is, and whatever it turns out to be."""
    costs = costs_of(_BLIND).copy()
    costs[FACE_DOWN:, :] = _BLIND.on_face_down
    return costs
