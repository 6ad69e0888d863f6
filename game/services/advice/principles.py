"""The principles in the player's words. Hints, reviews and statistics all use these."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from game.engine.principles import Principle


class Wording(NamedTuple):
    name: Promise
    # What the better line does on this table.
    fact: Promise
    # Why that is good on any table.
    lesson: Promise


def name_of(principle: Principle) -> str:
    return str(WORDINGS[principle].name)


def fact_of(principle: Principle, column: int | None) -> str:
    """`column` is counted from 0."""
    return str(WORDINGS[principle].fact).format(column=(column or 0) + 1)


def lesson_of(principle: Principle) -> str:
    return str(WORDINGS[principle].lesson)


WORDINGS = {
    Principle.COMPLETE_RUN: Wording(
        _("Tee sarja valmiiksi"),
        _("Näin sarja tulee valmiiksi."),
        _(
            "Valmis sarja vie pöydältä 13 korttia ja tekee tilaa kaikelle muulle. Kokoa se,"
            " ennen kuin sen osat peittyvät."
        ),
    ),
    Principle.TURN_CARD: Wording(
        _("Käännä piilokortti"),
        _("Näin rivillä {column} kääntyy uusi kortti."),
        _(
            "Etsi rivi, jonka kaikille avoimille korteille löytyy paikka. Pura se ensin, sillä"
            " muut siirrot ja jako pakasta voivat viedä nuo paikat."
        ),
    ),
    Principle.KINGS_WAIT: Wording(
        _("Anna kuninkaan odottaa"),
        _("Näin kuningas ei tuki riviä {column}."),
        _(
            "Kuningas ei käy minkään kortin päälle, joten tyhjälle riville siirrettynä se jää"
            " siihen. Käytä rivi ensin muuhun."
        ),
    ),
    Principle.KEEP_COLUMN: Wording(
        _("Säästä tyhjä rivi"),
        _("Näin rivi {column} jää tyhjäksi."),
        _(
            "Tyhjän rivin kautta voit järjestää kortteja yhä uudelleen. Täytä se vasta, kun"
            " sille ei ole muuta käyttöä."
        ),
    ),
    Principle.EMPTY_COLUMN: Wording(
        _("Tyhjennä rivi"),
        _("Näin rivi {column} tyhjenee."),
        _(
            "Tyhjälle riville käy mikä tahansa kortti, joten sen kautta voit purkaa sekalaisia"
            " jonoja. Se on usein arvokkaampi kuin yksi käännetty kortti."
        ),
    ),
    Principle.TIDY_FIRST: Wording(
        _("Siisti ennen jakoa"),
        _("Näin rivi {column} siistiytyy ennen jakoa."),
        _(
            "Jako pakasta peittää jokaisen rivin. Yhdistä ensin maat ja siirrä irralliset"
            " kortit jonoihin, niin rivit on helpompi avata uudelleen."
        ),
    ),
    Principle.SAME_SUIT: Wording(
        _("Rakenna samaa maata"),
        _("Näin rivillä {column} on enemmän samaa maata peräkkäin."),
        _(
            "Saman maan jono liikkuu yhdellä siirrolla, mutta sekalainen on purettava osissa."
            " Yhdistä maa, ennen kuin kortit peittyvät."
        ),
    ),
    Principle.HIGH_FIRST: Wording(
        _("Siirrä ennen kuin peität"),
        _("Näin rivin {column} kortti pääsee liikkeelle, ennen kuin toinen maa peittää sen."),
        _(
            "Kortti ei enää liiku, kun sen päällä on toista maata. Siirrä siksi ensin suurempi"
            " kortti ja vasta sitten pienempi sen päälle."
        ),
    ),
    Principle.SHALLOW_PILE: Wording(
        _("Kaiva matalinta pinoa"),
        _("Näin kaivat riviä {column}, jolla on vähemmän piilokortteja."),
        _(
            "Mitä vähemmän rivillä on piilokortteja, sitä pikemmin saat sen tyhjäksi. Kun voit"
            " valita, käännä kortti sieltä."
        ),
    ),
    Principle.KEEP_ORDER: Wording(
        _("Pura tukos"),
        _("Näin rivillä {column} on vähemmän kortteja väärän arvon päällä."),
        _(
            "Väärän arvon päällä oleva kortti lukitsee kaiken alleen. Siirrä se jonoon, kun"
            " sille on paikka, sillä paikka voi pian kadota."
        ),
    ),
    Principle.USE_COLUMN: Wording(
        _("Järjestä tyhjän rivin kautta"),
        _("Näin kortit järjestyvät tyhjän rivin {column} kautta."),
        _(
            "Siirrä tiellä oleva kortti hetkeksi tyhjälle riville, yhdistä sen alta vapautuneet"
            " kortit ja ota se takaisin. Täytä rivi vasta lopuksi."
        ),
    ),
    Principle.FREE_RANK: Wording(
        _("Jätä tilaa rakentaa"),
        _("Näin rivin {column} päähän jää vapaaksi kortti, jolle voi rakentaa."),
        _(
            "Mitä useampi eri arvo on vapaana, sitä varmemmin seuraava kortti löytää paikan."
            " Älä peitä arvonsa ainoaa vapaata korttia, ennen kuin on pakko."
        ),
    ),
    Principle.SPARE_COLUMN: Wording(
        _("Pidä hyvä rivi kevyenä"),
        _("Näin riville {column} ei kasaannu lisää purettavaa."),
        _(
            "Kun lasket kortin eri maan päälle, se on myöhemmin siirrettävä pois. Kasaa"
            " tällaiset kortit riville, jota et aio pian purkaa."
        ),
    ),
    Principle.DEAL_IN_TIME: Wording(
        _("Jaa ajoissa"),
        _("Näin pöytä ei mene huonommaksi ennen jakoa."),
        _(
            "Kaikkia mahdollisia siirtoja ei kannata tehdä. Jos siirto vain peittää hyvän"
            " kortin, jaa mieluummin pakasta."
        ),
    ),
    Principle.LOOK_AHEAD: Wording(
        _("Katso siirto pidemmälle"),
        _("Ero näkyy vasta seuraavissa siirroissa."),
        _(
            "Kun kaksi siirtoa näyttää yhtä hyvältä, katso, mitä kummankin jälkeen voi vielä"
            " tehdä. Valitse se, joka jättää enemmän siirtoja."
        ),
    ),
}
