"""What a race's lobby and track say."""

from django.utils.translation import gettext_lazy as _

TEXT = {
    "race.alone": _(
        "Lähetä linkki ystävillesi. Kisan voi aloittaa, kun paikalla on vähintään kaksi pelaajaa."
    ),
    "race.host": _("Olet isäntä. Aloita kisa, kun kaikki ovat paikalla."),
    "race.guest": _("Olet mukana. Kisa alkaa, kun isäntä aloittaa sen."),
    "race.preparing": _("Kisan jakoa valmistellaan. Kisa alkaa itsestään, kun jako on valmis."),
    "race.countdown": _("Kisa alkaa: {seconds}"),
    "race.dealing": _("Kortit jaetaan…"),
    "race.place": _("Sija {place}/{among}"),
    "race.level": _("Kärjessä tasatilanne"),
    "race.leader": _("Johdossa {name}"),
    "race.second": _("Toisena {name}"),
    "race.winner": _("Voittaja {name}"),
    "race.finished": _("{name} pääsi maaliin. Voit vielä pelata sijastasi."),
    "race.closesNow": _("Jos kukaan ei palaa, kisa päättyy nyt."),
    "race.closesInSeconds": _("Jos kukaan ei palaa, kisa päättyy {seconds} s kuluttua."),
    "race.closesInMinutes": _(
        "Jos kukaan ei palaa, kisa päättyy {minutes} min {seconds} s kuluttua."
    ),
}
