"""The Finnish of the groups' refusals."""

NO_GROUP = (
    "Tällä linkillä ei löytynyt porukkaa. Linkki on ehkä uusittu tai porukka poistettu. "
    "Pyydä kutsujalta uusi linkki."
)
CLOSED = "Sivuston valvoja on sulkenut tämän porukan."
FULL = "Porukka on täynnä. Mukaan mahtuu {most} jäsentä."
TOO_MANY = "Voit olla enintään {most} porukassa. Poistu ensin jostakin."
NOT_FOUNDER = "Vain porukan vetäjä voi tehdä tämän."
TOO_LONG = "Teksti on liian pitkä. Siihen mahtuu {most} merkkiä."
NICKNAME_TAKEN = "Porukassa on jo tämän niminen jäsen. Valitse toinen lempinimi."
