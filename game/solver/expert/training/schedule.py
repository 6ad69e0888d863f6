"""The training of one network: rounds of play, during which it learns from the earlier ones."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from game.solver.expert.plan import Effort
from game.solver.expert.player import QUICK
from game.solver.expert.records import Boxed
from game.solver.expert.training.experience import Practice, practise
from game.solver.expert.training.initial import initial_network
from game.solver.expert.training.learner import Learner, Tuning
from game.solver.expert.training.replay import ReplayBuffer


class Term(NamedTuple):
    rounds: int
    games: int  # In each of a round's sittings.
    steps: int  # Of gradient descent, during each round.
    tuning: Tuning
    effort: Effort = QUICK
    blind_deals: int = 0
    certainty: float = inf


class Round(NamedTuple):
    games: int
    wins: int
    network: Boxed


# The quick effort misses long lines, and so undervalues the tables that need them.
_CAREFUL = Effort(width=32, patience=8, second_looks=1, last_tries=0)
SCHEDULES = {
    4: (
        Term(8, 125, 250, Tuning(rate=3e-3, pull=0.6, trace=0.85, solace=0.5, memory=100)),
        Term(15, 500, 600, Tuning(rate=3e-3, pull=0.25, trace=0.75, solace=0.4, memory=300)),
        Term(30, 1000, 900, Tuning(rate=2e-3, pull=0.12, trace=0.7, solace=0.25, memory=600)),
        Term(22, 750, 800, Tuning(1e-3, pull=0.1, trace=0.65, solace=0.15, memory=1000), _CAREFUL),
        Term(6, 750, 1000, Tuning(4e-4, pull=0.08, trace=0.65, solace=0.1, memory=1500), _CAREFUL),
    ),
    2: (
        Term(4, 500, 500, Tuning(2e-3, pull=0.3, trace=0.7, solace=0.2, memory=200), QUICK, 1),
        Term(12, 1000, 900, Tuning(15e-4, pull=0.15, trace=0.65, solace=0.1, memory=600), QUICK, 1),
        Term(5, 750, 1000, Tuning(5e-4, pull=0.1, trace=0.6, solace=0.1, memory=1200), _CAREFUL, 1),
    ),
    1: (
        Term(2, 600, 500, Tuning(2e-3, pull=0.3, trace=0.6, solace=0.1, memory=200), QUICK, 2),
        Term(12, 2000, 900, Tuning(1e-3, pull=0.15, trace=0.5, solace=0, memory=900), QUICK, 1, 5),
        Term(4, 2000, 900, Tuning(3e-4, pull=0.1, trace=0.4, solace=0, memory=1500), QUICK, 1, 5),
    ),
}
# The same on every machine, so that the weights do not depend on the number of cores.
_SITTINGS = 4
_MOST_SAMPLES = 3_000_000


def train(suits: int, network: Boxed | None, seed: int, players: Executor) -> Iterator[Round]:
    """Goes on from the network, in place, or begins from nothing."""
    rng = np.random.default_rng([seed, suits])
    network = initial_network(rng) if network is None else network
    learner = Learner(network, rng)
    endings, rivalries = ReplayBuffer(_MOST_SAMPLES), ReplayBuffer(_MOST_SAMPLES // 3 // 2 * 2)
    terms = [term for term in SCHEDULES[suits] for _ in range(term.rounds)]
    for number, term in enumerate(terms):
        practice = Practice(suits, term.games, term.effort, term.blind_deals, term.certainty)
        # Text seeds, so that no benchmark's or test's numbered shuffle is ever trained on.
        seeds = [f"training {seed} {suits} {number} {sitting}" for sitting in range(_SITTINGS)]
        sittings = players.map(partial(practise, network.tobytes(), practice), seeds)
        for _ in range(term.steps if number else 0):
            learner.learn(endings, rivalries, term.tuning)
        wins = 0
        for experience in sittings:
            wins += experience.wins
            endings.add(experience.endings)
            rivalries.add(experience.rivalries)
        yield Round(term.games * _SITTINGS, wins, network)
