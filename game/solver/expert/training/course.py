"""The training of one network: rounds of play, each followed by learning."""

from collections.abc import Iterator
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
    rounds: int
    games: int  # In each round.
    steps: int  # Of gradient descent, after each round.
    # It falls to nothing during each round, so that the network that plays holds little noise.
    rate: float
    # How hard weights are held back. The more games there are, the less they need it.
    pull: float
    # The λ of TD(λ). The better the network, the more its own judgement can replace the results.
    trace: float
    # A game opens with up to so many stock deals, as games that are always won teach nothing.
    blind_deals: int = 0


class Round(NamedTuple):
    games: int
    wins: int
    network: Boxed


COURSES = {
    4: (
        Term(rounds=2, games=4000, steps=800, rate=15e-4, pull=1.5, trace=0.85),
        Term(rounds=4, games=5000, steps=1000, rate=12e-4, pull=0.7, trace=0.75),
        Term(rounds=5, games=5000, steps=1200, rate=10e-4, pull=0.35, trace=0.65),
        Term(rounds=1, games=5000, steps=4000, rate=7e-4, pull=0.25, trace=0.6),
    ),
    2: (
        Term(rounds=2, games=3500, steps=700, rate=8e-4, pull=1, trace=0.75),
        Term(rounds=3, games=4000, steps=1000, rate=8e-4, pull=0.5, trace=0.6),
        Term(rounds=1, games=4000, steps=2000, rate=6e-4, pull=0.4, trace=0.5),
    ),
    1: (
        Term(rounds=3, games=3500, steps=700, rate=8e-4, pull=1, trace=0.7, blind_deals=2),
        Term(rounds=1, games=4000, steps=1500, rate=6e-4, pull=0.6, trace=0.5, blind_deals=2),
    ),
}
_MOST_LESSONS = 2_000_000
_SOLACE = 0.5


def train(suits: int, network: Boxed | None, seed: int) -> Iterator[Round]:
    """Goes on from the network, in place, or begins from nothing."""
    seed += max(COURSES) - suits
    rng = np.random.default_rng(seed)
    network = untaught(rng) if network is None else network
    # A text seed, so that no benchmark's or test's numbered shuffle is ever trained on.
    experience = Experience(Searcher(network), suits, Random(f"training {seed}"), _MOST_LESSONS)
    learner = Learner(network, rng)
    for term in COURSES[suits]:
        for _ in range(term.rounds):
            openings = (game % (term.blind_deals + 1) for game in range(term.games))
            wins = sum(experience.play(QUICK, blind_deals) for blind_deals in openings)
            experience.reconsider(network, term.trace, _SOLACE)
            for step in range(term.steps):
                rate = term.rate * min(1, 2 - 2 * step / term.steps)
                learner.learn(experience, rate, term.pull)
            yield Round(term.games, wins, network)
