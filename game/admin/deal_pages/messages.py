"""What the pages of deals and games say to a moderator."""

DEALS, GAMES = "Jaot", "Pelit"
DEAL_TITLE, GAME_TITLE, IMPORT_TITLE = "Jako {code}", "Peli jaolla {code}", "Tuo jakoja"

# A soft hyphen lets a heading wrap in a narrow column.
HEADINGS = {
    "code": "Koodi",
    "name": "Nimi",
    "suits": "Maita",
    "difficulty": "Vaikeus",
    "verdict": "Tarkistus",
    "shelf": "Käyttö",
    "daily": "Päivän jako",
    "stock": "Pankki",
    "period": "Viimeksi pelattu",
    "players": "Pelaajat",
    "attempts": "Yritykset",
    "wins": "Voitot",
    "first_try_wins": "Ensi\xadvoitot",
    "abandoned": "Hylätyt",
    "still_open": "Kesken",
    "win_rate": "Voitto-osuus",
    "win_rate_low": "Luottamusvälin alaraja",
    "win_rate_high": "Luottamusvälin yläraja",
    "median_score": "Pisteet",
    "median_moves": "Siirrot",
    "median_ms": "Aika",
    "undo_share": "Kumosi",
    "hint_share": "Vihjeet",
    "par": "Vertailu\xadtulos",
    "deal": "Jako",
    "player": "Pelaaja",
    "status": "Tila",
    "played_at": "Viimeksi pelattu",
    "score": "Pisteet",
    "ply": "Siirrot",
    "clock": "Aika",
    "undos": "Kumoamiset",
    "hints": "Vihjeet",
}
EXPORT_HEADINGS = {
    "first_try_wins": "Avustamattomat voitot ensi yrittämällä",
    "win_rate": "Voitto-osuus yrityksistä (%)",
    "win_rate_low": "Luottamusvälin alaraja (%)",
    "win_rate_high": "Luottamusvälin yläraja (%)",
    "median_score": "Voittojen pisteet (mediaani)",
    "median_moves": "Voittojen siirrot (mediaani)",
    "median_ms": "Voittojen aika sekunteina (mediaani)",
    "undo_share": "Kumoamista yrityksistä (%)",
    "hint_share": "Vihjeitä yrityksistä (%)",
}
DAILY_CHOICES = {"opened": "Auenneet", "coming": "Tulevat", "no": "Muut kuin päivän jaot"}
STOCK_CHOICES = {"untouched": "Pelaamattomat"}
PERIODS = {
    "1": "Vuorokauden aikana",
    "7": "Viikon aikana",
    "30": "30 päivän aikana",
    "never": "Ei koskaan",
}
GAME_STATES = {"won": "Voitetut", "abandoned": "Hylätyt", "open": "Kesken"}
ABANDONED = "Hylätty"
FORGOTTEN = "Nimetön pelaaja"
BEFORE_STOCK, AFTER_STOCK = "Ei kertaakaan", "{count} kertaa"
AFTER_ONE_STOCK = "Kerran"

ACTIONS = {
    "verify": "Tarkista uudelleen",
    "regrade": "Arvioi vaikeus uudelleen",
    "easy": "Merkitse helpoksi",
    "medium": "Merkitse keskivaikeaksi",
    "hard": "Merkitse vaikeaksi",
    "retire": "Poista jaosta",
    "pool": "Ota jakoon",
}
# These go into the log as well.
DONE = {
    "verify": "Lähetetty tarkistettavaksi",
    "regrade": "Lähetetty arvioitavaksi",
    "easy": "Merkitty helpoksi",
    "medium": "Merkitty keskivaikeaksi",
    "hard": "Merkitty vaikeaksi",
    "retire": "Poistettu jaosta",
    "pool": "Otettu jakoon",
}
NOT_EASY = "Helpolla jaolla pitää olla voittoreitti, eikä asiantuntija saa hävitä sitä."
NEEDS_ROUTE = "Vaikeuden voi antaa vain jaolle, jonka ratkaisu tunnetaan. Tarkista jako ensin."
NOT_RETIRED = "Jako on jo poistettu jaosta, sillä kisataan parhaillaan, tai se on päivän jako."
NOT_POOLED = "Jakoon voi ottaa vain voitettavaksi todetun jaon, joka ei ole muussa käytössä."
CHANGED, SKIPPED = "{done}: {deals}.", "Ennalleen jäi {deals}. {reason}"
TOO_MANY = "Valitse kerralla enintään {most} jakoa."
IMPORTED, EXPORTED = "Tuotu tiedostosta nimellä {name}", "Ladattu taulukkona: {deals}"
ALL_SUITS = "haku"
EXPORT_NAME = "jaot-{suits}-{date}"

FILE = "Tiedosto"
FILE_TOO_LARGE = "Tiedosto on liian suuri. Sen koko saa olla enintään yksi megatavu."
TOO_MANY_DEALS = "Tiedostossa on {count} jakoa. Kerralla voi tuoda enintään {most}."
ON_LINE = "Rivi {line}: {fault}"
FAULTS = {
    "size": FILE_TOO_LARGE,
    "empty": "Tiedostossa ei ole yhtään jakoa.",
    "binary": "Tiedosto ei ole tekstiä. Tallenna se CSV-muodossa tai tekstinä.",
    "split": "Jako näyttää jatkuvan seuraavalla rivillä. Kirjoita sen kortit samalle riville.",
    "columns": "Korttien sarakkeiden pitää olla numerojärjestyksessä vasemmalta oikealle.",
    "long_line": "Rivi on liian pitkä.",
    "json": "Aaltosulkeiden sisällä pitää olla jako, ja jokaisen jaon pitää olla omalla rivillään.",
    "control": "Nimessä on merkkejä, joita ei voi näyttää. Onko tiedosto tavallista tekstiä?",
    "name": "Nimessä saa olla enintään {most} merkkiä, eikä siinä saa olla kaksoispistettä.",
    "colon": "Nimen ja korttien välistä puuttuu kaksoispiste.",
    "bar": "Korttien ja siirtojen välistä puuttuu pystyviiva (|).",
    "suits": "Jaossa pitää olla vain patoja (S), patoja ja herttoja (S, H) tai kaikkia maita,"
    " mutta rivillä on: {used}.",
    "card": "{number}. kortin kohdalla lukee ”{name}”, joka ei ole kortti.",
    "count": "Jaossa pitää olla 104 korttia, mutta rivillä niitä on {count}.",
    "deck": "Kortit eivät ole {suits} maan pakka. Liikaa: {extra}. Liian vähän: {missing}.",
    "move": "{number}. siirron kohdalla lukee ”{move}”, joka ei ole siirto.",
    "illegal": "{number}. siirto ({move}) on sääntöjen vastainen.",
}
UNREAD = {
    "comment": "Jako ohitettiin, koska merkillä # alkava rivi on kommentti.",
    "heading": "Rivillä ei ole kortteja, joten se ohitettiin otsikkona.",
    "cells": "Tästä rivistä alkaen ohitettiin solut, joissa ei ole nimeä, kortteja eikä siirtoja.",
}
MORE_UNREAD = "Muitakin rivejä ohitettiin."


def deals(count: int) -> str:
    return "1 jako" if count == 1 else f"{count} jakoa"
