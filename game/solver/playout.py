"""A quick, erratic player who sees only the face-up cards, and never undoes.

It tries short random lines in its head, plays the one that tidies the table most, and deals
when none helps.
"""

import numpy as np

from game.engine.position import Position
from game.solver.kernel import kernel
from game.solver.moves import MOST_OPTIONS, OPTION, Options, list_options, play
from game.solver.table import TABLE, Tables, deal_row, table_of
from game.solver.weights import Costs, blind_costs

_LINES_TRIED = 40
_LINE_LENGTH = 4
# Places in the scratch array.
_CURRENT, _TRIAL, _BEST = range(3)


def play_blind(position: Position, games: int) -> Tables:
    """The tables at which so many games end. The same position always gives the same games."""
    costs = blind_costs()
    ends = table_of(position, costs).repeat(games)
    _play_all(ends, costs, np.empty(3, TABLE), np.empty(MOST_OPTIONS, OPTION))
    return ends


@kernel
def _play_all(tables: Tables, costs: Costs, scratch: Tables, options: Options) -> None:
    np.random.seed(0)
    for index in range(len(tables)):
        scratch[_CURRENT] = tables[index]
        while True:
            if _improve(scratch, costs, options):
                continue
            if not scratch[_CURRENT].deals_left:
                break
            deal_row(scratch[_CURRENT], costs)
        tables[index] = scratch[_CURRENT]


@kernel
def _improve(scratch: Tables, costs: Costs, options: Options) -> bool:
    current, trial, best = scratch[_CURRENT], scratch[_TRIAL], scratch[_BEST]
    scratch[_BEST] = current
    for _ in range(_LINES_TRIED):
        scratch[_TRIAL] = current
        for _ in range(_LINE_LENGTH):
            # The stock deal is listed last.
            table_moves = list_options(trial, False, costs, options, 0) - (trial.deals_left > 0)
            if table_moves == 0:
                break
            play(trial, options[np.random.randint(table_moves)], costs)
            if trial.untidiness < best.untidiness:
                scratch[_BEST] = trial
            # Thinking ahead stops where it would need to know a turned card.
            if trial.face_down != current.face_down:
                break
    improved: bool = best.untidiness < current.untidiness
    scratch[_CURRENT] = best
    return improved
