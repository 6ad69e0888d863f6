"""The whole training: rounds of play and of learning, first with four suits and then with fewer."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

import numpy as np

from game.solver.expert.player import QUICK
from game.solver.expert.records import Boxed
from game.solver.expert.search import Searcher
from game.solver.expert.training.beginning import untaught
from game.solver.expert.training.experience import Experience
from game.solver.expert.training.learner import Learner


class Term(NamedTuple):
    suits: int
    rounds: int
    games: int  # In each round.
    steps: int  # Of gradient descent, after each round.
    # It falls to nothing during each round, so that the network that plays holds little noise.
    rate: float
    # How hard weights are held back. The more games there are, the less they need it.
    pull: float
    # The λ of TD(λ). The better the network, the more its own judgement can replace the results.
    trace: float


class Round(NamedTuple):
    suits: int
    games: int
    wins: int
    network: Boxed


COURSE = (
    Term(suits=4, rounds=2, games=4000, steps=800, rate=15e-4, pull=1.5, trace=0.85),
    Term(suits=4, rounds=4, games=5000, steps=1000, rate=12e-4, pull=0.7, trace=0.75),
    Term(suits=4, rounds=5, games=5000, steps=1200, rate=10e-4, pull=0.35, trace=0.65),
    Term(suits=4, rounds=1, games=5000, steps=4000, rate=7e-4, pull=0.25, trace=0.6),
    Term(suits=2, rounds=3, games=1800, steps=600, rate=7e-4, pull=1, trace=0.75),
    Term(suits=1, rounds=2, games=1000, steps=400, rate=5e-4, pull=1, trace=0.75),
)
_MOST_LESSONS = 2_000_000
_SOLACE = 0.5


def train(course: Sequence[Term] = COURSE, seed: int = 0) -> Iterator[Round]:
    """Each term goes on from the network that the one before it left."""
    rng = np.random.default_rng(seed)
    # A text seed, so that no benchmark's or test's numbered shuffle is ever trained on.
    shuffles = Random(f"training {seed}")
    network = untaught(rng)
    for suits, terms in groupby(course, key=lambda term: term.suits):
        experience = Experience(Searcher(network), suits, shuffles, _MOST_LESSONS)
        learner = Learner(network, rng)
        for term in terms:
            for _ in range(term.rounds):
                wins = sum(experience.play(QUICK) for _ in range(term.games))
                experience.reconsider(network, term.trace, _SOLACE)
                for step in range(term.steps):
                    rate = term.rate * min(1, 2 - 2 * step / term.steps)
                    learner.learn(experience, rate, term.pull)
                yield Round(suits, term.games, wins, network)
