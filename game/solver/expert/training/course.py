"""The whole training: rounds of play and of learning, first with four suits and then with fewer."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from game.solver.expert.plan import Effort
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
    effort: Effort
    # The rate of learning falls evenly from the first to the last.
    first_rate: float
    last_rate: float


class Round(NamedTuple):
    suits: int
    games: int
    wins: int
    network: Boxed


_NARROW = Effort(width=12, patience=6, second_looks=1, last_tries=0)
_WIDER = Effort(width=24, patience=7, second_looks=1, last_tries=0)
COURSE = (
    Term(4, rounds=24, games=2500, steps=1000, effort=_NARROW, first_rate=2e-3, last_rate=8e-4),
    Term(4, rounds=8, games=2000, steps=1000, effort=_WIDER, first_rate=8e-4, last_rate=2e-4),
    Term(2, rounds=6, games=1200, steps=500, effort=_NARROW, first_rate=1e-3, last_rate=3e-4),
    Term(1, rounds=4, games=800, steps=400, effort=_NARROW, first_rate=8e-4, last_rate=3e-4),
)
_MOST_LESSONS = 1_500_000
_TRACE = 0.6
_SOLACE = 0.5


def train(course: Sequence[Term] = COURSE, seed: int = 0) -> Iterator[Round]:
    """Each term goes on from the network that the one before it left."""
    rng = np.random.default_rng(seed)
    # A text seed, so that no benchmark's or test's numbered shuffle is ever trained on.
    shuffles = Random(f"training {seed}")
    network = untaught(rng)
    learner, searcher = Learner(network, rng), Searcher(network)
    experience = None
    for term in course:
        if experience is None or experience.suits != term.suits:
            experience = Experience(searcher, term.suits, shuffles, _MOST_LESSONS)
        for rate in np.linspace(term.first_rate, term.last_rate, term.rounds).tolist():
            # A network that has not met these games yet knows less than their results tell.
            trace = _TRACE if experience.endings else 1
            wins = sum(experience.play(term.effort) for _ in range(term.games))
            experience.reconsider(network, trace, _SOLACE)
            for _ in range(term.steps):
                learner.learn(experience, rate)
            yield Round(term.suits, term.games, wins, network)
