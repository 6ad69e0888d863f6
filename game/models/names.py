"""Players' names are drawn, so there is no free text to moderate. They are stored in Finnish."""

import secrets

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_noop as _

# Every trait has to suit every animal, so a language with genders takes animals of one gender.
_TRAITS = (
    *(_("Ahkera"), _("Aurinkoinen"), _("Avulias"), _("Hauska")),
    *(_("Hilpeä"), _("Huolellinen"), _("Hymyilevä"), _("Iloinen")),
    *(_("Innokas"), _("Kekseliäs"), _("Ketterä"), _("Kohtelias")),
    *(_("Kärsivällinen"), _("Leikkisä"), _("Lempeä"), _("Leppoisa")),
    *(_("Levollinen"), _("Mainio"), _("Nokkela"), _("Nopsa")),
    *(_("Ovela"), _("Pirteä"), _("Rauhallinen"), _("Reilu")),
    *(_("Reipas"), _("Rohkea"), _("Sinnikäs"), _("Sisukas")),
    *(_("Sukkela"), _("Taitava"), _("Tarkka"), _("Tarmokas")),
    *(_("Terävä"), _("Tyyni"), _("Urhea"), _("Utelias")),
    *(_("Valpas"), _("Viisas"), _("Vikkelä"), _("Virkeä")),
)
_ANIMALS = (
    *(_("Ahma"), _("Ahven"), _("Hirvi"), _("Huuhkaja")),
    *(_("Ilves"), _("Joutsen"), _("Jänis"), _("Karhu")),
    *(_("Kauris"), _("Kettu"), _("Kimalainen"), _("Kiuru")),
    *(_("Kuikka"), _("Kurki"), _("Kärppä"), _("Käki")),
    *(_("Leppäkerttu"), _("Lohi"), _("Majava"), _("Metso")),
    *(_("Mäyrä"), _("Naali"), _("Norppa"), _("Orava")),
    *(_("Peippo"), _("Perhonen"), _("Poro"), _("Punatulkku")),
    *(_("Pääskynen"), _("Pöllö"), _("Riekko"), _("Satakieli")),
    *(_("Saukko"), _("Siili"), _("Sudenkorento"), _("Teeri")),
    *(_("Telkkä"), _("Tikka"), _("Tilhi"), _("Västäräkki")),
)


def new_name() -> str:
    return f"{secrets.choice(_TRAITS)} {secrets.choice(_ANIMALS)} {10 + secrets.randbelow(90)}"


def shown_name(stored: str | None) -> str:
    """In the reader's language. A player who has deleted their data has none."""
    match (stored or "").split():
        case []:
            return gettext("Nimetön pelaaja")
        case [trait, animal, number] if trait in _TRAITS and animal in _ANIMALS:
            pattern = pgettext("a drawn name", "{trait} {animal} {number}")
            return pattern.format(trait=gettext(trait), animal=gettext(animal), number=number)
    return str(stored)
