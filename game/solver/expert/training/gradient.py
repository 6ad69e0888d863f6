"""The network on a batch of tables, forward and backward. `network.py` is its fast twin."""

import numpy as np
from numpy.typing import NDArray

from game.solver.expert.columns import SUMS
from game.solver.expert.features import FEATURES, SUIT_FEATURES
from game.solver.expert.lanes import LANES, load, store
from game.solver.expert.network import DEEP, ENDING, PASSING, STAGES, WIDE
from game.solver.expert.records import Boxed, Record, signed
from game.solver.kernel import kernel

Floats = NDArray[np.float32]
# A row for each table: the number of its facts, then the facts.
Facts = NDArray[np.uint16]
_SUITS = (SUMS - WIDE) // LANES


class Pass:
    """One question asked of many tables."""

    def __init__(self, network: Boxed, facts: Facts, stages: NDArray[np.uint8], question: int):
        self._weights = weights = network[0]
        self._facts, self._stages, self._question = facts, stages, question
        sums = np.zeros((len(facts), SUMS), np.float32)
        worth = np.zeros(len(facts), np.float32)
        _gather(network, facts, sums, worth, weights["promise" if question == PASSING else "worth"])
        stage_rows, bias = weights["stage_rows"][stages], weights["deep_bias"][stages]
        self._wide = np.maximum(sums[:, :WIDE] + stage_rows[:, :WIDE], 0)
        suits = sums[:, WIDE:].reshape(-1, _SUITS, LANES) + stage_rows[:, None, WIDE:]
        self._suits = np.maximum(suits, 0).reshape(-1, LANES)
        self._deep = np.maximum(self._wide @ weights["deep"] + bias[:, :DEEP], 0)
        suit_deep = (self._suits @ weights["suit_deep"]).reshape(-1, _SUITS, LANES)
        self._suit_deep = np.maximum(suit_deep + bias[:, None, DEEP:], 0)
        self._units = np.hstack([self._wide, self._deep, _over_suits(self._suit_deep)])
        self._answers = weights["answers"][stages, question]
        self.values: Floats = np.einsum("ij,ij->i", self._units, self._answers)
        if question == ENDING:
            self.values += worth + weights["stage_worth"][stages]
        if question == PASSING:
            self.values += worth

    def add_gradient(self, errors: Floats, gradient: Boxed, share: float) -> None:
        """`errors` are the loss's slopes by the values. The shared layers get `share` of them."""
        weights, slopes = self._weights, gradient[0]
        by_stage = np.eye(STAGES, dtype=np.float32)[:, self._stages]
        slopes["answers"][:, self._question] += (by_stage * errors) @ self._units
        if self._question == PASSING:
            _count(slopes["promise"], self._facts, errors)
        if self._question == ENDING:
            _count(slopes["worth"], self._facts, errors)
            slopes["stage_worth"] += by_stage @ errors
        units = self._answers * (share * errors[:, None])
        deep = units[:, WIDE : WIDE + DEEP] * (self._deep > 0)
        suit_deep = units[:, None, WIDE + DEEP :] * (self._suit_deep > 0)
        slopes["deep_bias"] += by_stage @ np.hstack([deep, _over_suits(suit_deep)])
        suit_deep = suit_deep.reshape(-1, LANES)
        slopes["deep"] += self._wide.T @ deep
        slopes["suit_deep"] += self._suits.T @ suit_deep
        wide = (units[:, :WIDE] + deep @ weights["deep"].T) * (self._wide > 0)
        suits = (suit_deep @ weights["suit_deep"].T) * (self._suits > 0)
        suits = suits.reshape(-1, _SUITS, LANES)
        slopes["stage_rows"] += by_stage @ np.hstack([wide, _over_suits(suits)])
        _scatter(gradient, self._facts, np.hstack([wide, suits.reshape(len(wide), -1)]))


def chances(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)


def _over_suits(numbers: Floats) -> Floats:
    return numbers[:, 0] + numbers[:, 1] + numbers[:, 2] + numbers[:, 3]


@kernel
def _gather(networks: Boxed, facts: Facts, sums: Floats, worth: Floats, plain: Floats) -> None:
    network: Record = networks[0]
    for table in range(len(facts)):
        for index in range(1, facts[table, 0] + 1):
            fact = signed(facts[table, index])
            if fact < FEATURES:
                worth[table] += plain[fact]
                for lane in range(0, WIDE, LANES):
                    _add(sums, table * SUMS + lane, network.rows, fact * WIDE + lane)
            else:
                suit, row = divmod(fact - FEATURES, SUIT_FEATURES)
                _add(sums, table * SUMS + WIDE + suit * LANES, network.suit_rows, row * LANES)


@kernel
def _scatter(gradients: Boxed, facts: Facts, sums: Floats) -> None:
    gradient: Record = gradients[0]
    for table in range(len(facts)):
        for index in range(1, facts[table, 0] + 1):
            fact = signed(facts[table, index])
            if fact < FEATURES:
                for lane in range(0, WIDE, LANES):
                    _add(gradient.rows, fact * WIDE + lane, sums, table * SUMS + lane)
            else:
                suit, row = divmod(fact - FEATURES, SUIT_FEATURES)
                _add(gradient.suit_rows, row * LANES, sums, table * SUMS + WIDE + suit * LANES)


@kernel
def _count(slopes: Floats, facts: Facts, errors: Floats) -> None:
    for table in range(len(facts)):
        for index in range(1, facts[table, 0] + 1):
            if facts[table, index] < FEATURES:
                slopes[facts[table, index]] += errors[table]


@kernel
def _add(sums: Floats, at: int, rows: Floats, start: int) -> None:
    store(sums, at, load(sums, at) + load(rows, start))
