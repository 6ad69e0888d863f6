"""What can be said of a game or a deal in one word."""

from enum import StrEnum


class Status(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    GIVEN_UP = "given_up"


class Verdict(StrEnum):
    """Whether a position can be won."""

    # Of a stored deal that has not been searched. The solver never says this.
    UNCHECKED = "unchecked"
    WINNABLE = "winnable"
    # Only ever the result of an exhaustive search.
    LOST = "lost"
    UNKNOWN = "unknown"


UNFINISHED = (Status.PLAYING, Status.PAUSED)
# In the order of rising ease.
GRADES = ("hard", "medium", "easy")
