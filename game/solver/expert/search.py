"""One search: from what is seen, the line of moves to the best table within reach."""

from typing import NamedTuple

import numpy as np

from game.engine.moves import TableMove
from game.solver.expert.beam import COLUMN_END, HEADROOM, find_line
from game.solver.expert.columns import POOL
from game.solver.expert.records import Boxed, blank
from game.solver.expert.shortcut import to_first_card
from game.solver.expert.sight import Sight, carrying
from game.solver.expert.tree import MOST_TABLES, SEARCH, TABLE, column_keys

_END = bytes([COLUMN_END])
# In log-odds of winning. It is what makes the shorter of two equal lines the better.
_MOVE_COST = 0.002
_ALL_SEEN_MOVE_COST = 0.1
_TABLES_A_WIDTH = 300


class Barred(NamedTuple):
    """The columns where a line may not begin, or turn its first card, so that it is a new idea."""

    first_sources: frozenset[int] = frozenset()
    first_turns: frozenset[int] = frozenset()


UNBARRED = Barred()


class Found(NamedTuple):
    # As far as the first card that the line turns, since the rest will be thought over.
    moves: tuple[TableMove, ...]
    end: Sight
    # The log-odds of winning; infinite for a win, and minus infinity when no line gains anything.
    score: float
    # Where the whole line ends, with every card that it uncovers still unknown.
    horizon: Sight


class Searcher:
    """A network, and the memory in which it searches. Nothing carries over between searches."""

    def __init__(self, network: Boxed) -> None:
        self.network = network
        self.pool = blank(POOL)
        self.state = blank(SEARCH)
        self.tables = np.zeros(MOST_TABLES, TABLE)
        self.tables_searched = 0
        self._state = self.state[0]
        self._state["keys"] = column_keys()

    def search(self, sight: Sight, width: int, patience: int, barred: Barred = UNBARRED) -> Found:
        steps, score = self._run(sight, width, patience, barred)
        return _found(sight, self._state["line"][:steps].tolist()[::-1], score, barred)

    def score(self, sight: Sight, width: int, patience: int) -> float:
        """The best line's score alone, which spares writing out its moves."""
        return self._run(sight, width, patience, UNBARRED)[1]

    def _run(self, sight: Sight, width: int, patience: int, barred: Barred) -> tuple[int, float]:
        most_tables = min(MOST_TABLES, 2 * HEADROOM + width * _TABLES_A_WIDTH)
        state = self._state
        state["stage"] = sight.deals_left
        state["all_seen"] = all_seen = sight.all_seen
        state["move_cost"] = _ALL_SEEN_MOVE_COST if all_seen else _MOVE_COST
        state["slot_mask"] = (1 << (2 * most_tables - 1).bit_length()) - 1
        state["barred_turns"] = _bits(barred.first_turns)
        state["barred_sources"] = _bits(barred.first_sources)
        cards = np.frombuffer(_END.join(sight.sketch) + _END, np.uint8)
        steps, score = find_line(
            self.network, self.pool, self.state, self.tables, cards, width, patience, most_tables
        )
        self.tables_searched += int(state["size"])
        return steps, score


def _found(sight: Sight, steps: list[list[int]], score: float, barred: Barred) -> Found:
    moves, turns, end = [], [], sight
    for source, target, count in steps:
        for move in carrying(end.sketch, source, target, count):
            end = end.after(move)
            moves.append(move)
            turns.append(end.turned_by(move))
    played = to_first_card(moves, turns, barred.first_turns)
    stop = sight.after_all(played) if len(played) < len(moves) else end
    return Found(played, stop, score, end)


def _bits(columns: frozenset[int]) -> int:
    return sum(1 << column for column in columns)
