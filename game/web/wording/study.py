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
    "verdict.winnable": _("Tästä voi vielä voittaa."),
    "verdict.lost": _("Tästä ei voi enää voittaa."),
    "verdict.unknown": _("Ei tiedetä, voiko tästä voittaa."),
    "verdict.waiting": _("Tilannetta tutkitaan."),
    "cause.mistake": _("Syynä oli virhe: parempi vaihtoehto oli nähtävissä."),
    "cause.doubt": _("Asiantuntija olisi pelannut toisin, mutta ero voi olla sattumaa."),
    "cause.luck": _(
        "Se oli huonoa tuuria. Näkyvien korttien perusteella siirrossa ei ollut moitittavaa."
    ),
    "stage.queued": _("Läpikäynti odottaa vuoroaan…"),
    "stage.strip": _("Voittoreittejä etsitään…"),
    "stage.moments": _("Asiantuntija tutkii siirtojasi…"),
    "stage.expert": _("Asiantuntija pelaa samaa jakoa…"),
    "stage.failed": _("Läpikäynti jäi kesken häiriön vuoksi."),
    "review.delayed": _("Yhteys on poikki. Läpikäynti jatkuu, kun yhteys taas toimii."),
    "review.gone": _("Peli on muuttunut. Lataa sivu uudelleen."),
    "review.noMoments": _(
        "Asiantuntija ei löytänyt pelistäsi kohtaa, jossa se olisi pelannut selvästi paremmin."
    ),
    "review.showBetter": _("Näytä asiantuntijan siirto"),
    "review.nextBetter": _("Näytä seuraava vaihe"),
    "review.showOwn": _("Näytä oma siirto"),
    "review.expertWins": _("Asiantuntija voittaa tämän jaon."),
    "review.expertLoses": _("Asiantuntija ei voita tätä jakoa."),
    "review.won": _("Voitit, joten peli oli voitettavissa alusta loppuun."),
    "review.stillWinnable": _(
        "Voitto ei karannut. Pelin voi voittaa vielä viimeisestä tilanteesta."
    ),
    "review.neverWinnable": _("Tätä jakoa ei voi voittaa, pelasi miten tahansa."),
    "review.lostAt": _("Voitto karkasi siirrolla {number}."),
    "review.lostBy": _("Viimeistään siirron {number} jälkeen peli oli menetetty."),
    "review.noRoute": _("Voittoreittiä ei löytynyt edes jaon alusta."),
    "review.noRouteAfter": _("Voittoreittiä ei löytynyt enää siirron {number} jälkeen."),
    "review.showTurn": _("Näytä siirto {number}"),
    "review.ownMove": _("Siirtosi {number}/{plies}: {move}."),
    "review.isWon": _("Peli on voitettu."),
    "review.last": _("Viimeinen tilanne."),
    "review.before": _("Ennen siirtoa {number}/{plies}"),
    "review.mistake": _("Siirto {number}: virhe"),
    "review.doubt": _("Siirto {number}: asiantuntija pelaisi toisin"),
    "review.expertsMove": _("Asiantuntijan siirto: {move}."),
    "review.evidence": _(
        "Koepeleissä, joissa piilokortit sekoitettiin, asiantuntijan tapa voitti {better}/{tries}"
        " ja sinun tapasi {played}/{tries}."
    ),
    "review.maybeChance": _("Ero voi olla sattumaa."),
}
