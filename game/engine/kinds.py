"""What a game is for. The page gets this table too."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, kw_only=True)
class Purpose:
    # At a pause, a hidden tab or a restart.
    clock_stops: bool = False
    # Uusi peli gives it up.
    can_give_up: bool = False
    # In any statistics.
    counted: bool = True
    # Its player's figures are kept apart from those of their other games.
    ranked_apart: bool = False
    front_page: bool = False
    # It is sealed while its deal is contested, and its furthest table is remembered.
    contest: bool = False


class Kind(StrEnum):
    CASUAL = "casual"
    DAILY = "daily"
    RACE = "race"
    # It goes on from a position that came from elsewhere, and leads back there.
    PRACTICE = "practice"

    @property
    def purpose(self) -> Purpose:
        return PURPOSES[self]


PURPOSES = {
    Kind.CASUAL: Purpose(clock_stops=True, can_give_up=True, front_page=True),
    Kind.DAILY: Purpose(contest=True),
    Kind.RACE: Purpose(contest=True, ranked_apart=True),
    Kind.PRACTICE: Purpose(clock_stops=True, counted=False),
}


def kinds_with(trait: str) -> list[Kind]:
    """For a query. `trait` names a field of `Purpose`."""
    return [kind for kind, purpose in PURPOSES.items() if getattr(purpose, trait)]
