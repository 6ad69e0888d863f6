"""The network before its first game: a plain taste for tidy tables, and noise to learn with."""

import numpy as np

from game.engine.cards import KING
from game.solver.expert import features
from game.solver.expert.columns import BARE
from game.solver.expert.lanes import LANES
from game.solver.expert.network import ENDING, FIRST_SEAM, NETWORK, PASSING, STAGES, WIDE
from game.solver.expert.records import Boxed, blank

# In log-odds: what a group costs on the floor, a face-down card, another suit, and a wrong rank.
_FOOTINGS = (0.13, 0.12, 0.085, 0.12, 0.12)
_FACE_DOWN = 0.12
_NOISE = {"rows": 0.03, "part_rows": 0.03, "deep": 0.12, "suit_deep": 0.1}


def initial_network(rng: np.random.Generator) -> Boxed:
    network = blank(NETWORK)
    weights = network[0]
    for name, size in _NOISE.items():
        weights[name] = rng.normal(0, size, weights[name].shape)
    suit_rows, seam_rows = weights["part_rows"]
    seam_rows *= 3
    weights["stage_rows"][:, :WIDE] = weights["deep_bias"] = 0.2

    worth = weights["plain"][:, ENDING]
    worth[features.HEAD : features.TAIL] = -np.tile(_FOOTINGS, KING)
    worth[features.SHAPE :].reshape(BARE, -1)[:] = -_FACE_DOWN * np.arange(BARE)[:, None]
    # A card that is uncovered is worth more than its place: it may start something.
    worth[features.SHAPE :].reshape(BARE, -1)[1:, 0] += 0.04
    weights["plain"][:, PASSING] = 10 * worth
    weights["phase_worth"] = np.tile(np.linspace(5.2, 4.4, STAGES), 2)

    # Each of a suit's first sums starts by noticing that one rank is missing.
    spans = suit_rows.reshape(-1, features.SUIT_DEPTHS, LANES)
    nearness = np.linspace(1, 0.4, features.SUIT_DEPTHS)[:, None]
    for span, (high, low) in enumerate(zip(*np.tril_indices(KING), strict=True)):
        spans[span, :, low : high + 1] -= 0.6 * nearness
    weights["stage_rows"][:, WIDE:FIRST_SEAM] = 0.6
    weights["suit_deep"][:KING, : LANES // 2] -= 0.3
    weights["suit_bias"] = 0.8
    return network
