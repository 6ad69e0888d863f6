"""A deal: the 104 cards in dealing order."""

from collections import Counter
from dataclasses import dataclass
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
    found = Counter(card.name for card in cards)
    # The nearest deck, so that one mistyped suit is reported as that one card.
    suits = min(SUIT_COUNTS, key=lambda count: (found - Counter(deck(count))).total())
    expected = Counter(deck(suits))
    if found != expected:
        extra, missing = " ".join(found - expected), " ".join(expected - found)
        message = f"not a {suits}-suit deck ({SUITS[:suits]}): too many {extra}, too few {missing}"
        raise Malformed(message, "deck", suits=suits, extra=extra, missing=missing)
    return Deal(cards, suits)


def _card(name: str, place: int) -> Card:
    try:
        return parse_card(name, place)
    except Malformed as error:
        raise Malformed(str(error), "card", name=name, number=place + 1) from None
