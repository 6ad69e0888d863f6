"""The network before its first game: a plain taste for tidy tables, and noise to learn with."""

import numpy as np

from game.engine.cards import KING
from game.solver.expert import features
from game.solver.expert.columns import BARE
from game.solver.expert.lanes import LANES
from game.solver.expert.network import NETWORK, STAGES
from game.solver.expert.records import Boxed, blank

# In log-odds: what a group costs on the floor, a face-down card, another suit, and a wrong rank.
_FOOTINGS = (0.13, 0.12, 0.085, 0.12, 0.12)
_FACE_DOWN = 0.12
_NOISE = {"rows": 0.03, "suit_rows": 0.03, "deep": 0.12, "suit_deep": 0.1}


def untaught(rng: np.random.Generator) -> Boxed:
    network = blank(NETWORK)
    weights = network[0]
    for name, size in _NOISE.items():
        weights[name] = rng.normal(0, size, weights[name].shape)
    weights["stage_rows"] = weights["deep_bias"] = 0.2

    worth = weights["worth"]
    worth[features.HEAD : features.TAIL] = -np.tile(_FOOTINGS, KING)
    worth[features.SHAPE :].reshape(BARE, -1)[:] = -_FACE_DOWN * np.arange(BARE)[:, None]
    # A card that is uncovered is worth more than its place: it may start something.
    worth[features.SHAPE :].reshape(BARE, -1)[1:, 0] += 0.04
    weights["promise"] = 10 * worth
    weights["stage_worth"] = np.linspace(5.2, 4.4, STAGES)

    # Each of a suit's first sums starts by noticing that one rank is missing.
    spans = weights["suit_rows"].reshape(features.SPANS, -1, LANES)
    nearness = np.linspace(1, 0.4, spans.shape[1])[:, None]
    for span, (high, low) in enumerate(zip(*np.tril_indices(KING), strict=True)):
        spans[span, :, low : high + 1] -= 0.6 * nearness
    weights["stage_rows"][:, -LANES:] = 0.6
    weights["suit_deep"][:KING, : LANES // 2] -= 0.3
    weights["deep_bias"][:, -LANES:] = 0.8
    return network
