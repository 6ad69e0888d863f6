"""What a review finds. It is stored as it is, so a new field needs a default.

A ply is the number of moves made so far, and a chance is the expert's, from 0 to 1.
"""

from enum import StrEnum

from msgspec import Struct

from game.engine.principles import Principle

VERSION = 2


class Mistake(Struct, frozen=True):
    ply: int
    # Routes from `ply`. Each ends with the move that shows a card, if it gets that far.
    played: str
    better: str
    # The chance that the better line keeps and the played one leaves, before any card is seen.
    before: float
    after: float
    principle: Principle
    # Where the principle shows on the better line's table, from 0.
    column: int | None

    @property
    def cost(self) -> float:
        return round(self.before - self.after, 3)


class Find(Struct, frozen=True):
    """A line of the player's own that kept the chance, where the obvious move would not have."""

    ply: int
    played: str
    obvious: str
    gain: float
    principle: Principle
    column: int | None


class Findings(Struct, frozen=True):
    # From 0 to 100, or None if the game had too few decisions.
    skill: int | None
    # What the skill is made of: the log-odds lost in so many decisions.
    lost: float
    decisions: int
    # What the cards added to the chance, as a share of a win.
    luck: float
    # At every ply, from the opening to the last move.
    chances: list[float]
    # What each move's choice took off the chance. The rest of a change came from the cards shown.
    costs: list[float]
    # Both in the order of play.
    mistakes: list[Mistake]
    finds: list[Find]
    # In a won game, the log-odds lost in all its decisions. Knowing the cards makes it large.
    lost_in_win: float | None
    version: int = VERSION


class Grade(StrEnum):
    """How a try at a mistake's position did."""

    BEST = "best"
    # Nothing is lost yet, but the try has not reached a new card.
    ON_TRACK = "on_track"
    BETTER = "better"
    SAME = "same"
    WORSE = "worse"


class Tried(Struct, frozen=True):
    grade: Grade
    chance: float
    # What the better line has that the try lacks, unless the try is as good.
    principle: Principle | None = None
    column: int | None = None
