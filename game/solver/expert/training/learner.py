"""Gradient descent (Adam) toward what the games showed."""

import numpy as np

from game.solver.expert.network import ENDING, NETWORK, PASSING
from game.solver.expert.records import Boxed, blank, single
from game.solver.expert.training.experience import Experience
from game.solver.expert.training.gradient import Floats, Pass, chances
from game.solver.expert.training.lessons import Lessons
from game.solver.kernel import kernel

BATCH = 512
# In typical slopes of a weight's layer.
_FLOOR = 2
# The promise is much easier to learn than the value, and would take the shared layers over.
_PROMISE_SHARE = 0.1
# A stage's own number must follow the rising rate of wins, or every other weight would try to.
_PACES = {"stage_worth": 20, "worth": 0.5, "answers": 0.3, "promise": 10}
# These could learn the luck of single games by heart, so they are pulled back to where they began.
_PULLED = ("rows", "suit_rows", "deep", "answers")


class Learner:
    """Changes the network in place."""

    def __init__(self, network: Boxed, rng: np.random.Generator) -> None:
        self._network, self._rng = network, rng
        self._start = _flat(network).copy()
        self._gradient, pulled, pace = blank(NETWORK), blank(NETWORK), blank(NETWORK)
        self._pulled, self._pace = _flat(pulled), _flat(pace)
        for name in _PULLED:
            pulled[name] = 1
        self._pace[:] = 1
        for name, factor in _PACES.items():
            pace[name] = factor
        pace[0]["answers"][:, PASSING] = _PACES["promise"]
        pulled[0]["answers"][:, PASSING] = 0
        self._mean, self._square, self._floor = np.zeros((3, len(self._start)), np.float32)
        self._steps = 0

    def learn(self, experience: Experience, rate: float, pull: float) -> None:
        self._learn_values(experience.endings)
        self._learn_promise(experience.chosen, experience.rivals)
        self._steps += 1
        # The squares start from zero, which would make the first steps far too long.
        rate *= min(1, self._steps / 500)
        weights, slopes = _flat(self._network), _flat(self._gradient)
        if self._steps % 100 == 1:
            self._set_floor(slopes)
        rates = self._pace * rate
        weights -= rates * pull * self._pulled * (weights - self._start)
        _descend(weights, slopes, self._mean, self._square, self._floor, rates)

    def _learn_values(self, lessons: Lessons) -> None:
        rows = self._rng.integers(len(lessons), size=BATCH)
        ending = Pass(self._network, lessons.facts[rows], lessons.stages[rows], ENDING)
        ending.add_gradient(_errors(ending.values, lessons.numbers[rows]), self._gradient, 1)

    def _learn_promise(self, lessons: Lessons, rivals: Lessons) -> None:
        rows = self._rng.integers(len(lessons), size=BATCH // 2)
        chosen = Pass(self._network, lessons.facts[rows], lessons.stages[rows], PASSING)
        rival = Pass(self._network, rivals.facts[rows], lessons.stages[rows], PASSING)
        errors = _errors(chosen.values - rival.values + lessons.numbers[rows], 1)
        chosen.add_gradient(errors, self._gradient, _PROMISE_SHARE)
        rival.add_gradient(-errors, self._gradient, _PROMISE_SHARE)

    def _set_floor(self, slopes: Floats) -> None:
        """Plain Adam would move the weights of a rare fact as fast as any, and so learn noise."""
        floor, slope = self._floor.view(NETWORK), slopes.view(NETWORK)
        for name in NETWORK.names or ():
            axes = (0, 1, 3) if name == "answers" else None
            floor[name] = _FLOOR * np.sqrt(np.mean(slope[name] ** 2, axes, keepdims=True)) + 1e-9


def _errors(log_odds: Floats, outcomes: Floats | float) -> Floats:
    return np.asarray((chances(log_odds) - outcomes) / len(log_odds), np.float32)


def _flat(network: Boxed) -> Floats:
    return network.view(np.float32)


@kernel
def _descend(
    weights: Floats,
    slopes: Floats,
    mean: Floats,
    square: Floats,
    floor: Floats,
    rates: Floats,
) -> None:
    for at in range(len(weights)):
        # The tiny terms keep idle weights' numbers from sinking to where floats are slow.
        slope = slopes[at] + single(1e-15)
        mean[at] += single(0.1) * (slope - mean[at])
        square[at] += single(0.002) * (slope * slope - square[at])
        step = mean[at] / (np.sqrt(square[at]) + floor[at])
        weights[at] -= rates[at] * step
        slopes[at] = 0
