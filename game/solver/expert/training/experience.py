"""The expert's games against shuffles of its own, kept as lessons."""

from math import tanh
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.engine.deal import shuffled
from game.engine.position import COLUMNS, OPENING_CARDS, Position, opening
from game.engine.rules import play_route
from game.solver.expert.features import describe
from game.solver.expert.plan import Effort, plan
from game.solver.expert.records import Boxed, signed
from game.solver.expert.search import Searcher
from game.solver.expert.sight import sight_of
from game.solver.expert.tree import NOWHERE, ROOT
from game.solver.kernel import kernel

_MOST_FACTS = 7 * 104 + 3 * COLUMNS
_FACE_DOWN = OPENING_CARDS - COLUMNS
# The λ of TD(λ): how much of a lesson comes from later than the very next decision.
_TRACE = 0.7
_RIVALS_A_DECISION = 2


class Lessons:
    """The latest of them. Each is two tables, as lists of facts, and a number."""

    def __init__(self, capacity: int) -> None:
        self.first = np.zeros((capacity, 1 + _MOST_FACTS), np.uint16)
        self.second = np.zeros(self.first.shape, np.uint16)
        self.stages = np.zeros(capacity, np.uint8)
        self.numbers = np.zeros(capacity, np.float32)
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.stages))

    def add(self, searcher: Searcher, stage: int, first: int, second: int) -> int:
        row = self.added % len(self.stages)
        self.added += 1
        self.stages[row] = stage
        _note(searcher.pool, searcher.tables, first, self.first[row])
        _note(searcher.pool, searcher.tables, second, self.second[row])
        return row


class Experience:
    def __init__(self, searcher: Searcher, rng: Random) -> None:
        self._searcher, self._rng = searcher, rng
        # Where a line ended, where it first turned a card, and how the game went from there.
        self.decisions = Lessons(1_000_000)
        # A table on the best line, another of its layer, and the lead that the beam gave the first.
        self.rivalries = Lessons(100_000)

    def play(self, suits: int, effort: Effort, solace: float) -> Position:
        """A loss that turned every card counts as `solace` of a win, so that losses teach too."""
        position = opening(shuffled(suits, self._rng))
        lessons = []
        while True:
            sight = sight_of(position, suits)
            moves, score = plan(self._searcher, sight, effort)
            if not moves:
                break
            if not sight.all_seen:
                lessons.append((self._note_search(sight.deals_left), (1 + tanh(score / 2)) / 2))
            position = play_route(position, moves)

        turned = 1 - sum(len(column.hidden) for column in position.columns) / _FACE_DOWN
        outcome = 1 if position.won else solace * turned
        for row, chance in reversed(lessons):
            self.decisions.numbers[row] = outcome
            outcome = _TRACE * outcome + (1 - _TRACE) * chance
        return position

    def _note_search(self, stage: int) -> int:
        searcher, draw = self._searcher, self._rng.random
        for _ in range(_RIVALS_A_DECISION):
            chosen, rival, lead = _rivalry(searcher.state, searcher.tables, draw(), draw())
            if chosen != rival:
                self.rivalries.numbers[self.rivalries.add(searcher, stage, chosen, rival)] = lead
        return self.decisions.add(searcher, stage, *_ending(searcher.state, searcher.tables))


@kernel
def _ending(searches: Boxed, tables: Boxed) -> tuple[int, int]:
    return searches[0].best, signed(tables[searches[0].best].first_turn)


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


@kernel
def _note(pools: Boxed, tables: Boxed, table: int, facts: NDArray[np.uint16]) -> None:
    pool, count = pools[0], signed(0)
    if table != NOWHERE:
        for column in tables[table].columns:
            count = describe(pool, signed(column), count)
    facts[0] = count
    for index in range(count):
        facts[1 + index] = pool.features[index]
