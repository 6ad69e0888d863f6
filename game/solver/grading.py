"""How hard a deal is for someone who cannot see the hidden cards."""

from bisect import bisect

from game.engine.deal import Deal
from game.engine.position import COLUMNS, OPENING_CARDS, RUNS_TO_WIN, opening
from game.engine.states import GRADES
from game.solver.playout import play_blind

_, MEDIUM, EASY = GRADES
_GAMES = 48
HIDDEN_AT_FIRST = OPENING_CARDS - COLUMNS
# For each number of suits, the eases that split fair shuffles into thirds.
# `python -m benchmarks.grades --thirds` prints them.
_THIRDS = {1: (0.812, 0.955), 2: (0.245, 0.383), 4: (0.151, 0.198)}


def ease_of(deal: Deal) -> float:
    """How far blind games get on average, from 0 to 1: half for turned cards, half for runs."""
    ends = play_blind(opening(deal), _GAMES)
    turned = 1 - ends["face_down"].mean() / HIDDEN_AT_FIRST
    return float(turned + ends["runs"].mean() / RUNS_TO_WIN) / 2


def grade_of(suits: int, ease: float) -> str:
    """By the ease alone. A deal that the expert loses is at most `MEDIUM`, whatever this says."""
    return GRADES[bisect(_THIRDS[suits], ease)]
