"""The expert's games against shuffles of its own, kept as samples."""

from random import Random
from typing import NamedTuple

import numpy as np

from game.engine.deal import shuffled
from game.engine.moves import STOCK_DEAL
from game.engine.position import COLUMNS, OPENING_CARDS, opening
from game.engine.rules import play_route
from game.solver.expert.network import NETWORK
from game.solver.expert.plan import Effort, plan
from game.solver.expert.records import Boxed, blank, signed
from game.solver.expert.search import Searcher
from game.solver.expert.sight import sight_of
from game.solver.expert.training.replay import SAMPLE, note
from game.solver.expert.tree import ROOT
from game.solver.kernel import kernel

GOES_ON = -1
_FACE_DOWN = OPENING_CARDS - COLUMNS
# Every decision turns a card, deals or completes a run.
_MOST_DECISIONS = _FACE_DOWN + 5 + 8
# One game in so many is always played to its end, and shows where the certainty was false.
_PLAYED_OUT = 5


class Practice(NamedTuple):
    suits: int
    games: int
    effort: Effort
    # A game opens with up to so many stock deals, as games that are always won teach nothing.
    blind_deals: int
    # Most games count as won at these log-odds, which leaves the time for those that are in doubt.
    certainty: float


class Experience(NamedTuple):
    wins: int
    # Where each decision's line ended. A game's last has the share of its cards that were turned.
    endings: Boxed
    # In pairs: a table on a best line and another of its layer, with their handicaps in the beam.
    rivalries: Boxed


class _Notes:
    def __init__(self, searcher: Searcher, capacity: int) -> None:
        self._searcher = searcher
        self._samples = np.zeros(capacity, SAMPLE)
        self._stages, self._numbers = self._samples["stage"], self._samples["number"]
        self._count = 0

    @property
    def samples(self) -> Boxed:
        return self._samples[: self._count]

    def add(self, stage: int, table: int, number: float) -> None:
        self._stages[self._count], self._numbers[self._count] = stage, number
        note(self._searcher.pool, self._searcher.tables, table, self._samples, self._count)
        self._count += 1


def practise(weights: bytes, practice: Practice, seed: str) -> Experience:
    """Turning the last card counts as a win, as the rest is plain search and seldom fails."""
    network, rng, wins = blank(NETWORK), Random(seed), 0
    network[:] = np.frombuffer(weights, NETWORK)
    searcher, most = Searcher(network), practice.games * _MOST_DECISIONS
    endings, rivalries = _Notes(searcher, most), _Notes(searcher, 2 * most)
    for game in range(practice.games):
        position = opening(shuffled(practice.suits, rng))
        position = play_route(position, [STOCK_DEAL] * (game % (practice.blind_deals + 1)))
        certain = False
        while not (won := certain or (sight := sight_of(position, practice.suits)).all_seen):
            moves, score = plan(searcher, sight, practice.effort)
            if not moves:
                break
            endings.add(sight.deals_left, int(searcher.state["best"][0]), GOES_ON)
            rivals = _rivalry(searcher.state, searcher.tables, rng.random(), rng.random())
            if rivals[0] != rivals[1]:
                for table in rivals:
                    rivalries.add(sight.deals_left, table, searcher.tables["handicap"][table])
            position = play_route(position, moves)
            certain = score > practice.certainty and game % _PLAYED_OUT > 0
        face_down = sum(len(hidden) for hidden, _ in position.columns)
        endings.samples["number"][-1] = 1 if won else 1 - face_down / _FACE_DOWN
        wins += won
    return Experience(wins, endings.samples, rivalries.samples)


@kernel
def _rivalry(searches: Boxed, tables: Boxed, along: float, across: float) -> tuple[int, int]:
    """Both were kept in the beam, since a table that was dropped had no chance to prove itself."""
    search = searches[0]
    chosen, steps = search.best, 0
    while chosen != ROOT:
        chosen, steps = signed(tables[chosen].parent), steps + 1
    if steps < 2:
        return ROOT, ROOT
    chosen, depth = search.best, 1 + int(along * (steps - 1))
    for _ in range(steps - depth):
        chosen = signed(tables[chosen].parent)
    start, end = search.beam_starts[depth], search.beam_starts[depth + 1]
    return chosen, signed(search.beam[start + int(across * (end - start))])
