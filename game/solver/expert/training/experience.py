"""The expert's games against shuffles of its own, kept as lessons."""

from random import Random

import numpy as np

from game.engine.deal import shuffled
from game.engine.moves import STOCK_DEAL
from game.engine.position import COLUMNS, OPENING_CARDS, opening
from game.engine.rules import play_route
from game.solver.expert.network import ENDING
from game.solver.expert.plan import Effort, plan
from game.solver.expert.records import Boxed, signed
from game.solver.expert.search import Searcher
from game.solver.expert.sight import sight_of
from game.solver.expert.training.gradient import Floats, Pass, chances
from game.solver.expert.training.lessons import Lessons
from game.solver.expert.tree import ROOT
from game.solver.kernel import kernel

_FACE_DOWN = OPENING_CARDS - COLUMNS
_RIVALS_A_DECISION = 2
_GOES_ON = -1
_CHUNK = 1024


class Experience:
    def __init__(self, searcher: Searcher, suits: int, rng: Random, capacity: int) -> None:
        self._searcher, self._suits, self._rng = searcher, suits, rng
        # Where each decision's line ended, and the chance that it should have been given.
        self.endings = Lessons(capacity)
        # A table on a best line with the lead that the beam gave it, and another of its layer.
        self.chosen, self.rivals = Lessons(capacity // 10), Lessons(capacity // 10)
        # At a game's last decision, the share of the face-down cards that it turned.
        self._turned = np.zeros(capacity, np.float32)

    def play(self, effort: Effort, blind_deals: int) -> bool:
        """Turning the last card counts as a win, as the rest is plain search and seldom fails."""
        position = opening(shuffled(self._suits, self._rng))
        position = play_route(position, [STOCK_DEAL] * blind_deals)
        while not (sight := sight_of(position, self._suits)).all_seen:
            moves, _ = plan(self._searcher, sight, effort)
            if not moves:
                break
            row = self._note_search(sight.deals_left)
            position = play_route(position, moves)
        self._turned[row] = 1 - sum(len(hidden) for hidden, _ in position.columns) / _FACE_DOWN
        return sight.all_seen

    def reconsider(self, network: Boxed, trace: float, solace: float) -> None:
        """Sets each ending's target from the endings after it, as the network now sees them.

        `trace` is the λ of TD(λ). A loss counts as `solace` of a win for the share of the cards
        that it turned, so that losses teach too.
        """
        lessons, size = self.endings, len(self.endings)
        for start in range(0, size, _CHUNK):
            rows = slice(start, min(size, start + _CHUNK))
            judged = Pass(network, lessons.facts[rows], lessons.stages[rows], ENDING)
            lessons.numbers[rows] = chances(judged.values)
        _look_back(lessons.numbers[:size], self._turned, lessons.added, trace, solace)

    def _note_search(self, stage: int) -> int:
        searcher, draw = self._searcher, self._rng.random
        for _ in range(_RIVALS_A_DECISION):
            chosen, rival, lead = _rivalry(searcher.state, searcher.tables, draw(), draw())
            if chosen != rival:
                self.chosen.add(searcher, stage, chosen, lead)
                self.rivals.add(searcher, stage, rival, 0)
        row = self.endings.add(searcher, stage, int(searcher.state["best"][0]), 0)
        self._turned[row] = _GOES_ON
        return row


@kernel
def _look_back(numbers: Floats, turned: Floats, added: int, trace: float, solace: float) -> None:
    """Replaces the network's chances with their targets, newest first."""
    target = 0.0
    for age in range(len(numbers)):
        row = (added - 1 - age) % len(numbers)
        if turned[row] != _GOES_ON:
            target = 1.0 if turned[row] == 1 else solace * turned[row]
        chance, numbers[row] = numbers[row], target
        target = trace * target + (1 - trace) * chance


@kernel
def _rivalry(searches: Boxed, tables: Boxed, along: float, across: float) -> tuple[int, int, float]:
    """Both were kept in the beam, since a table that was dropped had no chance to prove itself."""
    search = searches[0]
    chosen, steps = search.best, 0
    while chosen != ROOT:
        chosen, steps = signed(tables[chosen].parent), steps + 1
    if steps < 2:
        return ROOT, ROOT, 0.0
    chosen, depth = search.best, 1 + int(along * (steps - 1))
    for _ in range(steps - depth):
        chosen = signed(tables[chosen].parent)
    start, end = search.beam_starts[depth], search.beam_starts[depth + 1]
    rival = signed(search.beam[start + int(across * (end - start))])
    return chosen, rival, float(tables[rival].handicap - tables[chosen].handicap)
