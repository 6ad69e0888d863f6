"""Gradient descent (Adam) toward what the games showed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.solver.expert.network import ENDING, NETWORK, PASSING
from game.solver.expert.odds import chance_of
from game.solver.expert.records import Boxed, blank, signed, single
from game.solver.expert.training.experience import GOES_ON
from game.solver.expert.training.gradient import Workspace, add_gradient, judge, workspace_for
from game.solver.expert.training.replay import ReplayBuffer
from game.solver.kernel import kernel

Floats = NDArray[np.float32]

_chance = kernel(chance_of)

# A step learns from so many stretches of play, of so many decisions each, and so many rivalries.
_STRETCHES, _STRETCH, _RIVALRIES = 24, 48, 256
# In typical slopes of a weight's layer.
_FLOOR = 2
# The axes along which a layer's slopes are alike, where that is not all of them.
_ALIKE = {"part_rows": (2, 3), "answers": (3,), "plain": (1,)}
# A phase's own number must follow the rising rate of wins, or every other weight would try to.
_PHASE_PACE, _WORTH_PACE, _POLICY_PACE, _SEAM_PACE = 10, 0.5, 4, 1.5
# These could learn the luck of single games by heart, so they are pulled back to where they began.
_PULLED = ("rows", "deep", "answers")


class Tuning(NamedTuple):
    rate: float
    # How hard weights are held back. The more games there are, the less they need it.
    pull: float
    # The λ of TD(λ). The better the network, the more its own judgement can replace the results.
    trace: float
    # A loss counts as so much of a win for the share of the cards that it turned, and so teaches.
    solace: float
    # The network that plays is a mean over about so many steps, which holds less of their noise.
    memory: int


class Learner:
    """Changes the network in place."""

    def __init__(self, network: Boxed, rng: np.random.Generator) -> None:
        self._network, self._rng = network, rng
        self._start = _flat(network).copy()
        self._restless, pulled, pace = blank(NETWORK), blank(NETWORK), blank(NETWORK)
        self._restless[:] = network
        self._workspace = workspace_for(self._restless)
        self._pulled, self._pace = _flat(pulled), _flat(pace)
        for name in _PULLED:
            pulled[name] = 1
        pulled[0]["part_rows"][0], pulled[0]["answers"][:, PASSING] = 1, 0
        self._pace[:] = 1
        paces = pace[0]
        paces["phase_worth"], paces["part_rows"][1] = _PHASE_PACE, _SEAM_PACE
        paces["plain"][:, ENDING] = _WORTH_PACE
        paces["plain"][:, PASSING] = paces["answers"][:, PASSING] = _POLICY_PACE
        self._mean, self._square, self._floor = np.zeros((3, len(self._start)), np.float32)
        self._steps = 0

    def learn(self, endings: ReplayBuffer, rivalries: ReplayBuffer, tuning: Tuning) -> None:
        stretches = endings.draw(self._rng, _STRETCHES, _STRETCH)
        _learn_values(self._workspace, stretches, tuning.trace, tuning.solace)
        _learn_policy(self._workspace, rivalries.draw(self._rng, _RIVALRIES, 2))
        self._steps += 1
        weights, slopes = _flat(self._restless), _flat(self._workspace[1])
        if self._steps % 100 == 1:
            self._set_floor(slopes)
        # The squares start from zero, which would make the first steps far too long.
        rates = self._pace * (tuning.rate * min(1, self._steps / 500))
        weights -= rates * tuning.pull * self._pulled * (weights - self._start)
        _descend(weights, slopes, self._mean, self._square, self._floor, rates)
        steady = _flat(self._network)
        steady += (weights - steady) / tuning.memory

    def _set_floor(self, slopes: Floats) -> None:
        """Plain Adam would move the weights of a rare fact as fast as any, and so learn noise."""
        floor, slope = self._floor.view(NETWORK), slopes.view(NETWORK)
        for name in NETWORK.names or ():
            axes, squares = _ALIKE.get(name), slope[name] ** 2
            used = np.maximum(1, np.count_nonzero(squares, axes, keepdims=True))
            floor[name] = _FLOOR * np.sqrt(squares.sum(axes, keepdims=True) / used) + 1e-9


def _flat(network: Boxed) -> Floats:
    return network.view(np.float32)


@kernel
def _learn_values(workspace: Workspace, stretches: Boxed, trace: float, solace: float) -> None:
    """Goes back in time, since an ending's target comes from the endings after it."""
    for stretch in range(len(stretches)):
        target = -1.0
        for at in range(stretches.shape[1] - 1, -1, -1):
            sample = stretches[stretch, at]
            chance = _chance(judge(workspace, sample)[ENDING])
            if sample.number != GOES_ON:
                target = 1.0 if sample.number == 1 else solace * sample.number
            elif target < 0:
                target = chance
            add_gradient(workspace, signed(ENDING), (chance - target) / stretches.size)
            target = trace * target + (1 - trace) * chance


@kernel
def _learn_policy(workspace: Workspace, rivalries: Boxed) -> None:
    for pair in range(len(rivalries)):
        chosen, rival = rivalries[pair, 0], rivalries[pair, 1]
        lead = judge(workspace, chosen)[PASSING] - chosen.number
        lead -= judge(workspace, rival)[PASSING] - rival.number
        error = (1 - _chance(lead)) / len(rivalries)
        add_gradient(workspace, signed(PASSING), error)
        judge(workspace, chosen)
        add_gradient(workspace, signed(PASSING), -error)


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
