"""The refusals and the hints' reasons, each in the language that is active when it is used."""

from django.utils.translation import gettext_lazy as _

MALFORMED = _("Palvelin ei ymmärtänyt pyyntöä. Lataa sivu uudelleen.")
TOO_LONG = _("Viesti on liian pitkä.")
BODY_TOO_LARGE = _("Lähetys on liian suuri.")
RATE_LIMITED = _("Toimintoja tuli liian nopeasti. Odota hetki.")
UNAVAILABLE = _("Palvelussa on hetkellinen häiriö. Pelisi on tallessa.")

BATCH_TOO_LONG = _("Siirtoja on liian monta kerralla tallennettavaksi.")
NOT_CASUAL = _("Päivän jakoa tai kisaa ei voi lopettaa näin.")
UNSEEN_CARD = _("Kortin on käännyttävä ennen seuraavaa siirtoa.")
SEALED = _("Kortit pysyvät salassa niin kauan kuin tällä jaolla kilpaillaan.")
ERASED = _("Tietosi on poistettu. Voit aloittaa uutena pelaajana.")
NO_GAME = _("Peliä ei löytynyt.")
NO_DEAL = _("Tällä koodilla ei löytynyt jakoa. Tarkista koodi.")
STALE = _("Peli oli ehtinyt muuttua. Pöytä on nyt ajan tasalla.")

ILLEGAL_MOVE = _("Tätä siirtoa ei voi tehdä.")
STOCK_EMPTY = _("Jakopakka on tyhjä.")
NOTHING_TO_UNDO = _("Kumottavia siirtoja ei ole.")
NOTHING_TO_REDO = _("Uudelleen tehtäviä siirtoja ei ole.")
NO_SUCH_PLY = _("Pelissä ei ole sellaista kohtaa.")
PAUSED = _("Peli on tauolla. Jatka ensin peliä.")
NOT_PAUSED = _("Peli ei ole tauolla.")
ALREADY_WON = _("Peli on jo voitettu.")
TOO_MANY_PLIES = _(
    "Pelissä on jo suurin sallittu määrä siirtoja. Kumoa siirtoja tai aloita alusta."
)

BANK_EMPTY = _("Tällaisia varmistettuja jakoja ei nyt ole valmiina. Voit pelata satunnaisen jaon.")
COACH_BUSY = _("Kysyjiä on nyt paljon. Kysy hetken kuluttua uudelleen.")
COACH_THINKING = _("Edelliseen kysymykseesi etsitään vielä vastausta.")
COACH_CLOSED = _("Tämä ei ole käytössä niin kauan kuin jaolla kilpaillaan.")

NO_REVIEW = _(
    "Läpikäyntiä ei löytynyt, tai peli on jatkunut sen jälkeen. Avaa läpikäynti uudelleen."
)
NOTHING_TO_REVIEW = _("Pelissä ei ole vielä siirtoja, joita voisi käydä läpi.")
REVIEW_CLOSED = _("Pelin voi käydä läpi, kun tällä jaolla ei enää kilpailla.")
REVIEWS_PENDING = _("Edelliset läpikäyntisi ovat vielä kesken. Yritä hetken kuluttua uudelleen.")
REVIEWS_BUSY = _("Läpikäynneissä on nyt ruuhkaa. Yritä muutaman minuutin kuluttua uudelleen.")
NO_EXPERT_GAME = _("Asiantuntijan peliä ei ole vielä katsottavissa.")

NO_DAILY = _("Sille päivälle ei ole päivän jakoa. Valitse päivä arkistosta.")
FUTURE_DAILY = _("Sen päivän jako ei ole vielä auennut. Uusi jako aukeaa aina keskiyöllä.")
DAILY_NOT_READY = _("Päivän jakoa valmistellaan vielä. Yritä hetken kuluttua uudelleen.")
NO_REPLAY = _("Uusintaa ei löytynyt. Peli voi olla kesken, tai pelaaja on poistanut tietonsa.")
REPLAY_CLOSED = _("Uusinnan voi katsoa, kun tällä jaolla ei enää kilpailla.")

NO_TRANSFER = _("Koodi on väärä, vanhentunut tai jo käytetty. Tee vanhalla laitteella uusi koodi.")
SAME_RACE = _("Molemmat laitteet ovat mukana samassa kisassa. Yhdistä pelit kisan jälkeen.")
TOO_MANY_SOCKETS = _("Verkostasi on auki liian monta yhteyttä. Yritä hetken kuluttua uudelleen.")
TOO_MANY_TRIES = _("Yrityksiä on ollut liian monta. Odota muutama minuutti.")

NO_RACE = _("Tällä linkillä ei löytynyt kisaa. Tarkista, että linkki on kopioitu kokonaan.")
RACE_EXPIRED = _("Kisa on vanhentunut, koska sitä ei aloitettu. Voit luoda uuden kisan.")
RACE_FULL = _("Kisa on täynnä. Mukaan mahtuu kahdeksan pelaajaa.")
RACE_BEGUN = _("Kisa on jo alkanut. Voit pelata saman jaon, kun kisa on päättynyt.")
RACE_ENDED = _("Kisa on jo päättynyt. Voit silti pelata saman jaon.")
DEAL_IN_RACE = _("Tällä jaolla kilpaillaan vielä. Voit pelata sen, kun kisa on päättynyt.")
NOT_HOST = _("Vain isäntä voi aloittaa kisan.")
TOO_FEW = _("Kisaan tarvitaan vähintään kaksi pelaajaa.")
NO_RACE_DEAL = _("Kisan jakoa valmistellaan vielä. Yritä hetken kuluttua uudelleen.")
NOT_RACING = _("Et ole pelaamassa tässä kisassa.")
NO_REMATCH = _("Revanssin voi ottaa, kun oma peli kisassa on päättynyt.")
