"""A card in one byte: face down (1 bit), pack (3 bits), rank (4 bits).

Each of the eight packs is one run's worth of cards, and its suit is its number modulo the
number of suits. Masking a card with its game's `face_mask` makes twins equal.
"""

from collections import Counter

from game.engine.cards import SUITS, Card

RANK = 0b0000_1111
PACK_SHIFT = 4
FACE_DOWN = 0b1000_0000
IDENTITY = 0b0111_1111
# What a column's first card lies on, and the free card of an empty column.
FLOOR = 0


def face_mask(suits: int) -> int:
    return FACE_DOWN | (suits - 1) << PACK_SHIFT | RANK


def number_cards(cards: list[Card], suits: int) -> dict[Card, int]:
    copies: Counter[str] = Counter()
    numbers = {}
    for card in cards:
        pack = SUITS.index(card.suit) + suits * copies[card.name]
        numbers[card] = pack << PACK_SHIFT | card.rank
        copies[card.name] += 1
    return numbers
