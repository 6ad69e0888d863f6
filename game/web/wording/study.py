"""What the replay and the review say."""

from django.utils.translation import gettext_lazy as _

TEXT = {
    "replay.play": _("Toista"),
    "replay.stop": _("Pysäytä"),
    "replay.delayed": _(
        "Uusintaa ei juuri nyt saada haettua. Se tulee näkyviin, kun yhteys taas toimii."
    ),
    "replay.failed": _("Uusinta ei ole saatavilla. Kokeile ladata sivu uudelleen."),
    "replay.caption": _("Siirrot {ply}/{plies}, pisteet {score}."),
    "replay.next": _("Seuraavaksi: {move}."),
    "percent": _("{share} %"),
    "review.working": _("Peliäsi käydään läpi…"),
    "review.queued": _("Läpikäynti odottaa vuoroaan. Jonossa ennen sinua: {count}."),
    "review.failed": _("Läpikäynti jäi kesken häiriön vuoksi."),
    "review.delayed": _("Ruuhka tai yhteyskatko hidastaa. Läpikäynti jatkuu itsestään."),
    "review.gone": _("Peli on muuttunut. Lataa sivu uudelleen."),
    "review.solving": _("Voittoreittejä etsitään…"),
    "review.chance": _("Voiton mahdollisuus {chance}."),
    "review.choiceTook": _("Valinta vei prosenttiyksikköjä: {points}."),
    "review.cardsGave": _("Kortit toivat prosenttiyksikköjä: {points}."),
    "review.cardsTook": _("Kortit veivät prosenttiyksikköjä: {points}."),
    "review.ownMove": _("Siirtosi {number}/{plies}: {move}."),
    "review.isWon": _("Peli on voitettu."),
    "review.last": _("Viimeinen tilanne."),
    "review.move": _("Siirto {number}"),
    "review.mistake": _("Siirto {number}: virhe"),
    "review.find": _("Siirto {number}: hyvä löytö"),
    "review.fall": _("Voiton mahdollisuus putosi: {before} → {after}."),
    "review.yourTurn": _("Löydätkö paremman siirron? Kokeile pöydällä."),
    "review.lineEnd": _("Tästä voit jatkaa itse."),
    "review.nextMoment": _("Seuraava kohta"),
    "review.done": _("Valmis"),
    "try.judging": _("Siirtoa arvioidaan…"),
    "try.failed": _("Siirtoa ei saatu arvioitua."),
    "try.on_track": _("Hyvä alku. Jatka!"),
    "try.best": _("Juuri näin! Voiton mahdollisuus on {chance}."),
    "try.better": _("Parempi kuin pelissä ({chance}), mutta vielä parempikin löytyy."),
    "try.same": _("Tämä ei ole parempi kuin pelissä ({chance})."),
    "try.worse": _("Tämä on heikompi kuin pelissä ({chance})."),
}
