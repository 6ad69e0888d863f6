"""The groups' refusals."""

from django.utils.translation import gettext_lazy as _

NO_GROUP = _(
    "Tällä linkillä ei löytynyt porukkaa. Linkki on ehkä uusittu tai porukka poistettu. "
    "Pyydä kutsujalta uusi linkki."
)
CLOSED = _("Sivuston valvoja on sulkenut tämän porukan.")
FULL = _("Porukka on täynnä. Mukaan mahtuu {most} jäsentä.")
TOO_MANY = _("Voit olla enintään {most} porukassa. Poistu ensin jostakin.")
NOT_FOUNDER = _("Vain porukan vetäjä voi tehdä tämän.")
TOO_LONG = _("Teksti on liian pitkä. Siihen mahtuu {most} merkkiä.")
NICKNAME_TAKEN = _("Porukassa on jo tämän niminen jäsen. Valitse toinen lempinimi.")
NO_NAME = _("Kirjoita porukalle nimi.")
NO_MEMBER = _("Hän ei ole enää porukassa.")
