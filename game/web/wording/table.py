"""What is written at the table."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

TEXT = {
    "faceDown": _("Piilokortti kääntyy, kun sen päältä on siirretty kaikki kortit."),
    "mixedSuits": _("Vain samaa maata olevat kortit liikkuvat yhdessä. Korostettu osa on vapaana."),
    "brokenOrder": _(
        "Vain laskevassa järjestyksessä olevat kortit liikkuvat yhdessä. Korostettu osa on vapaana."
    ),
    "noRoom": _(
        "Eri maiden kortit siirtyvät yhdessä vain, kun niille on paikka ja tyhjiä rivejä on "
        "tarpeeksi."
    ),
    "stockEmpty": _("Jakopakka on tyhjä. Peli jatkuu pöydän korteilla."),
    "dealtOnEmpty": _("Täällä pakasta saa jakaa, vaikka rivi on tyhjä. Sekin sai kortin."),
    "resultDelayed": _(
        "Voittosi on tallessa, mutta sen tietoja ei juuri nyt saada haettua. Ne tulevat tähän, "
        "kun yhteys taas toimii."
    ),
    "resultRefused": _("Tämän voiton tarkempia tietoja ei ole saatavilla."),
    "winKept": _(
        "Voittosi on tallessa tällä laitteella. Se kirjataan tilastoihisi, kun yhteys palaa."
    ),
    "winWaits": _("Kaikki sarjat on koottu. Voitto kirjataan, kun yhteys palaa."),
    "cardWaits": _(
        "Kortti odottaa yhteyttä ja kääntyy heti, kun yhteys toimii. Siirtosi ovat tallessa."
    ),
    "reviewNeedsLink": _(
        "Pelin läpikäyntiin tarvitaan yhteys. Pelisi on tallessa tällä laitteella."
    ),
    "reviewWaits": _("Peliä tallennetaan. Läpikäynti aukeaa kohta."),
    "coachNeedsLink": _("Vastaus tarvitsee yhteyden. Vihje toimii ilmankin."),
    "targetWaits": _(
        "Osa korteista odottaa vielä yhteyttä. Paikka voi löytyä, kun ne ovat kääntyneet."
    ),
    "languageNeedsLink": _("Kielen voi vaihtaa, kun yhteys on palannut. Peli jatkuu."),
    "needsLink": _("Tähän tarvitaan yhteys. Yritä uudelleen, kun se on palannut."),
    "conflict.parted": _(
        "Tätä peliä oli jatkettu toisaalla. Täällä tehdyistä siirroista tuli oma pelinsä, ja "
        "molemmat löytyvät tilastoistasi."
    ),
    "conflict.kept": _(
        "Peli oli ehtinyt päättyä tai jatkua toisaalla. Täällä tehdyt siirrot ovat tallessa omana "
        "pelinään, joka aukeaa tilastoihisi kilpailun päätyttyä. Se ei pääse listalle."
    ),
    "conflict.dropped": _(
        "Peli oli ehtinyt päättyä tai jatkua toisaalla, joten ilman yhteyttä tehtyjä siirtoja ei "
        "voitu liittää siihen."
    ),
    "resignWaits": _("Luovutus lähetetään, kun yhteys palaa."),
    "newGameLost": _("Yhteys katkesi, kun uutta peliä haettiin. Yritä tarvittaessa uudelleen."),
    "troubled": _("Häiriö palvelussa"),
    "offline": _("Ei yhteyttä"),
    "noSpares": _(
        "Laitteelle haetut jaot ({choice}) on pelattu. Valitse toinen taso tai odota yhteyttä."
    ),
    "noTarget": _("Nyt {card} ei sovi minnekään."),
    "kingsTarget": _("Kuninkaan voi siirtää vain tyhjälle riville."),
    "wrongTarget": _("Kortin voi siirtää vain yhtä suuremman kortin päälle tai tyhjälle riville."),
    "goOn": _("Kesken: {game}"),
    "challenge": _("Pelaa sama Spiderpasianssin jako kuin minä: {address}"),
    "noHint": _("Vihje ei löydä hyödyllistä siirtoa. Voit kumota siirtoja tai aloittaa alusta."),
    "planStep": _("Suunnitelma {step}/{steps}: {move}."),
    "idea.0": _("Vihje"),
    "idea.1": _("Toinen ajatus"),
    "idea.2": _("Kolmas ajatus"),
    "hintDeal": _("{idea}: nosta nostopakasta."),
    "hintMove": _("{idea}: siirrä {card} riviltä {from} riville {to}."),
    "suits": lambda n: ngettext("{count} maa", "{count} maata", n),
    "difficulty.random": _("Satunnainen"),
    "difficulty.easy": _("Helppo"),
    "difficulty.medium": _("Keskivaikea"),
    "difficulty.hard": _("Vaikea"),
    "race": _("Kisa"),
    "daily": _("Päivän jako {date}"),
    # Translators: How a date's month is written: "numeric", or "short" for its short name.
    "month": pgettext_lazy("the form of a month", "numeric"),
    "today.new": pgettext_lazy("today's daily, in eight letters at most", "Uusi"),
    "today.begun": pgettext_lazy("today's daily, in eight letters at most", "Kesken"),
    "today.won": pgettext_lazy("today's daily, in eight letters at most", "Voitettu"),
    "coach.idle": _("Kysy, kun haluat tietää, miten peli sujuu."),
    "coach.thinking": _("Etsitään voittoreittiä…"),
    "coach.playing": _("Voittoreittiä pelataan."),
    "coach.winnable": _("Kyllä. Tämän pelin voi vielä voittaa."),
    "coach.lost": _("Ei. Tästä tilanteesta ei enää voi voittaa."),
    "coach.unknown": _("En osaa sanoa. Voittoreittiä ei löytynyt, mutta sellainen voi silti olla."),
    "coach.noWinAnywhere": _("Voittoreittiä ei löytynyt edes jaon alusta."),
    "coach.next": _("Seuraava siirto: {move}."),
    "coach.provedTurn": _(
        "Tästä voi vielä voittaa. Voitto karkasi, kun teit siirron {number}: {move}. Alkuperäinen"
        " pelisi on sivulla Omat tilastot."
    ),
    "coach.likelyTurn": _(
        "Tästä voi vielä voittaa. Voittoreittiä ei löytynyt enää, kun teit siirron {number}: "
        "{move}. Alkuperäinen pelisi on sivulla Omat tilastot."
    ),
}
