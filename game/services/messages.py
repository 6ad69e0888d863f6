"""Everything that the server says to a player."""

MALFORMED = "Palvelin ei ymmärtänyt pyyntöä. Lataa sivu uudelleen."
TOO_LONG = "Viesti on liian pitkä."
RATE_LIMITED = "Toimintoja tuli liian nopeasti. Odota hetki."
UNAVAILABLE = "Palvelussa on hetkellinen häiriö. Pelisi on tallessa."

NO_GAME = "Peliä ei löytynyt."
NO_DEAL = "Tällä koodilla ei löytynyt jakoa. Tarkista koodi."
STALE = "Peli oli ehtinyt muuttua. Pöytä on nyt ajan tasalla."

ILLEGAL_MOVE = "Tätä siirtoa ei voi tehdä."
STOCK_EMPTY = "Jakopakka on tyhjä."
NOTHING_TO_UNDO = "Kumottavia siirtoja ei ole."
NOTHING_TO_REDO = "Uudelleen tehtäviä siirtoja ei ole."
NO_SUCH_PLY = "Pelissä ei ole sellaista kohtaa."
PAUSED = "Peli on tauolla. Jatka ensin peliä."
NOT_PAUSED = "Peli ei ole tauolla."
ALREADY_WON = "Peli on jo voitettu."
TOO_MANY_PLIES = "Pelissä on jo suurin sallittu määrä siirtoja. Kumoa siirtoja tai aloita alusta."

BANK_EMPTY = "Tällaisia varmistettuja jakoja ei nyt ole valmiina. Voit pelata satunnaisen jaon."
COACH_BUSY = "Valmentajalla on nyt ruuhkaa. Kysy hetken kuluttua uudelleen."
COACH_THINKING = "Valmentaja miettii vielä edellistä kysymystäsi."
