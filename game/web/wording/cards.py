"""The names of cards and moves, and a game's few figures."""

from collections.abc import Iterable

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game.engine.cards import Card

TEXT = {
    "suit.S": pgettext_lazy("in a card's name", "pata"),
    "suit.H": pgettext_lazy("in a card's name", "hertta"),
    "suit.C": pgettext_lazy("in a card's name", "risti"),
    "suit.D": pgettext_lazy("in a card's name", "ruutu"),
    # Words, since in "pata 4 riviltä 3" the digit would seem to belong to the column.
    "rank.A": pgettext_lazy("in a card's name", "ässä"),
    "rank.2": pgettext_lazy("in a card's name", "kakkonen"),
    "rank.3": pgettext_lazy("in a card's name", "kolmonen"),
    "rank.4": pgettext_lazy("in a card's name", "nelonen"),
    "rank.5": pgettext_lazy("in a card's name", "viitonen"),
    "rank.6": pgettext_lazy("in a card's name", "kuutonen"),
    "rank.7": pgettext_lazy("in a card's name", "seiska"),
    "rank.8": pgettext_lazy("in a card's name", "kasi"),
    "rank.9": pgettext_lazy("in a card's name", "ysi"),
    "rank.T": pgettext_lazy("in a card's name", "kymppi"),
    "rank.J": pgettext_lazy("in a card's name", "jätkä"),
    "rank.Q": pgettext_lazy("in a card's name", "rouva"),
    "rank.K": pgettext_lazy("in a card's name", "kuningas"),
    # Translators: One or two letters, which templates/table/letter.html must have a drawing of.
    "letter.A": pgettext_lazy("on a card", "A"),
    "letter.J": pgettext_lazy("on a card", "J"),
    "letter.Q": pgettext_lazy("on a card", "Q"),
    "letter.K": pgettext_lazy("on a card", "K"),
    "card": pgettext_lazy("a card's name", "{suit}{rank}"),
    "awaitedCard": _("kääntyvä kortti"),
    # Translators: A move is named after a colon, and is never a part of a sentence.
    "move": _("{card} riviltä {from} riville {to}"),
    "stockDeal": _("jako pakasta"),
    "dealsLeft": lambda n: ngettext("{count} jako jäljellä", "{count} jakoa jäljellä", n),
    "noDealsLeft": _("Pakka on tyhjä"),
    "hiddenCards": lambda n: ngettext("yksi piilokortti", "{count} piilokorttia", n),
    "emptyColumn": _("Rivi {column}: tyhjä"),
    "column": _("Rivi {column}: {cards}"),
}


def card_name(card: Card) -> str:
    suit, rank = TEXT[f"suit.{card.suit}"], TEXT[f"rank.{card.name[0]}"]
    return str(TEXT["card"]).format(suit=suit, rank=rank)


def card_letter(rank: str) -> str:
    """What the corner of a card says, for a rank as the notation writes it."""
    return "10" if rank == "T" else str(TEXT.get(f"letter.{rank}", rank))


def listed(names: Iterable[str]) -> str:
    *others, last = names
    pattern = gettext("{others} ja {last}")
    return pattern.format(others=", ".join(others), last=last) if others else last
