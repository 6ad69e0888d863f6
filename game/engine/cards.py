"""Cards and their notation: `TS` is the ten of spades."""

from dataclasses import dataclass
from functools import cache

from game.engine.errors import Malformed

RANKS = "A23456789TJQK"
SUITS = "SHCD"
ACE = 1
KING = 13


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    rank: int
    suit: str
    # Its index in the deal. It tells twins apart, and says nothing about the face.
    place: int

    def __repr__(self) -> str:
        return self.name

    def continues(self, other: "Card") -> bool:
        """Whether this card, lying on `other`, belongs to the same group."""
        return self.rank == other.rank - 1 and self.suit == other.suit


@cache  # Every game in a process shares the same 52 × 104 objects.
def parse_card(name: str, place: int) -> Card:
    if len(name) != 2 or name[0] not in RANKS or name[1] not in SUITS:
        raise Malformed(f"{name!r} is not a card")
    return Card(name, RANKS.index(name[0]) + 1, name[1], place)
