"""What can be said of a position's future."""

from typing import NamedTuple

from game.engine.moves import Move
from game.engine.states import Verdict

# Programs import `Verdict` from here.
__all__ = ["Solution", "Verdict"]


class Solution(NamedTuple):
    verdict: Verdict
    route: tuple[Move, ...] = ()
