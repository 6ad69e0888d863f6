"""What can be said of a position's future."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.moves import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    # Only ever the result of an exhaustive search.
    LOST = "lost"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    route: tuple[Move, ...] = ()
