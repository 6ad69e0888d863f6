"""What is said to a screen reader alone. The count of a group leaves out its first card."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

TEXT = {
    "stock": lambda n: ngettext(
        "Nosta nostopakasta: {count} jako jäljellä", "Nosta nostopakasta: {count} jakoa jäljellä", n
    ),
    "noStock": _("Nosta nostopakasta: pakka on tyhjä"),
    "coveredColumn": _("Rivi {column}: {card}, alla {cards}"),
    "cancelled": _("Valinta peruttiin."),
    "nothingToLift": _("Rivillä {column} ei ole kortteja."),
    "chosenCard": _("Valittuna {card}."),
    "chosenGroup": lambda n: ngettext(
        "Valittuna {card} ja yksi muu kortti.", "Valittuna {card} ja {count} muuta korttia.", n
    ),
    # Translators: {columns} is a list such as "2, 5 tai 7".
    "fits": _("Valinta sopii riville {columns}."),
    "fitsNowhere": _("Sopivaa paikkaa ei ole."),
    "freeCards": _("Vapaat kortit ovat {cards}."),
    "noFreeCard": _("tyhjä rivi"),
    "runsNow": lambda n: ngettext(
        "Valmiita sarjoja on {count}.", "Valmiita sarjoja on {count}.", n
    ),
    "scoreNow": lambda n: ngettext("Pisteitä on {count}.", "Pisteitä on {count}.", n),
    "movedCard": _("{card} siirtyi riviltä {from} riville {to}."),
    "movedGroup": lambda n: ngettext(
        "{card} ja yksi muu kortti siirtyivät riviltä {from} riville {to}.",
        "{card} ja {count} muuta korttia siirtyivät riviltä {from} riville {to}.",
        n,
    ),
    "tookMoves": lambda n: ngettext(
        "Siihen kului {count} siirto.", "Siihen kului {count} siirtoa.", n
    ),
    "dealt": _("Pakasta tulivat {cards}."),
    "run.S": _("Patasarja valmistui."),
    "run.H": _("Herttasarja valmistui."),
    "run.C": _("Ristisarja valmistui."),
    "run.D": _("Ruutusarja valmistui."),
    "turned": _("Rivillä {column} kääntyi {card}."),
    "emptied": _("Rivi {column} tyhjeni."),
    "undoneDeal": _("Jako pakasta kumottiin."),
    "undoneCard": _("Siirto kumottiin: {card} palasi riville {to}."),
    "undoneGroup": lambda n: ngettext(
        "Siirto kumottiin: {card} ja yksi muu kortti palasivat riville {to}.",
        "Siirto kumottiin: {card} ja {count} muuta korttia palasivat riville {to}.",
        n,
    ),
    "redone": _("Tehtiin uudelleen."),
    "begun": _("Uusi peli alkoi: {suits}, {difficulty}."),
    "paused": _("Peli on tauolla."),
    "resumed": _("Peli jatkuu."),
    "restarted": _("Jako alkoi alusta."),
    "jumped": lambda n: ngettext(
        "Pöydällä on nyt tilanne {count} siirron jälkeen.",
        "Pöydällä on nyt tilanne {count} siirron jälkeen.",
        n,
    ),
}
