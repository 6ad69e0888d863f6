"""A deal: the 104 cards in dealing order."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random, SystemRandom

from game.engine.cards import RANKS, SUITS, Card, parse_card
from game.engine.errors import Malformed

DEAL_SIZE = 104
SUIT_COUNTS = (1, 2, 4)


@dataclass(frozen=True, slots=True)
class Deal:
    cards: tuple[Card, ...]
    suits: int

    def __str__(self) -> str:
        return "".join(card.name for card in self.cards)


def deck(suits: int) -> list[str]:
    """The names of the 104 cards that a game of so many suits uses."""
    return [rank + suit for suit in SUITS[:suits] for rank in RANKS] * (8 // suits)


def shuffled(suits: int, rng: Random | None = None) -> Deal:
    """A fair shuffle, from the operating system's randomness unless `rng` is given."""
    names = deck(suits)
    (rng or SystemRandom()).shuffle(names)
    return parse_deal("".join(names))


def parse_deal(text: str) -> Deal:
    cards = tuple(_card(text[at : at + 2], at // 2) for at in range(0, len(text), 2))
    if len(cards) != DEAL_SIZE:
        raise Malformed(
            f"a deal has {DEAL_SIZE} cards, not {len(cards)}", "count", count=len(cards)
        )
    names = sorted([card.name for card in cards])
    for suits in SUIT_COUNTS:
        if names == _sorted_deck(suits):
            return Deal(cards, suits)
    raise _wrong_deck(names)


@cache
def _sorted_deck(suits: int) -> list[str]:
    return sorted(deck(suits))


def _wrong_deck(names: list[str]) -> Malformed:
    # Fewer cards of a suit than make a run are taken for slips.
    sizes = Counter(name[1] for name in names)
    used = "".join(suit for suit in SUITS if sizes[suit] >= len(RANKS))
    if used not in [SUITS[:suits] for suits in SUIT_COUNTS]:
        listed = ", ".join(used)
        message = f"a deal is in spades (S), spades and hearts (S, H) or all suits, not in {listed}"
        return Malformed(message, "suits", used=listed)
    found, expected = Counter(names), Counter(deck(len(used)))
    extra, missing = " ".join(found - expected), " ".join(expected - found)
    message = f"not a {len(used)}-suit deck ({used}): too many {extra}, too few {missing}"
    return Malformed(message, "deck", suits=len(used), extra=extra, missing=missing)


def _card(name: str, place: int) -> Card:
    try:
        return parse_card(name, place)
    except Malformed as error:
        raise Malformed(str(error), "card", name=name, number=place + 1) from None
