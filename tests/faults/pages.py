"""A request for each of the site's URL patterns."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

from game.services.puzzles import shipped

_PUZZLE = shipped.read()[0].id


class Request(NamedTuple):
    path: str
    status: int = 200
    form: dict | None = None


PUBLIC = [
    Request("/"),
    Request("/1-maa/"),
    Request("/2-maata/"),
    Request("/4-maata/"),
    Request("/4-suits/", 302),
    Request("/strategia/"),
    Request("/strategia/1/", 302, {}),
    Request("/paivan-pasianssi/"),
    Request("/jako/{deal}/"),
    Request("/jako/?koodi={deal}", 302),
    Request("/peli/{game}/"),
    Request("/peli/{game}/tulos/"),
    Request("/paivan-jako/", 302),
    Request("/paivan-jako/1/", 302),
    Request("/paivan-jako/{date}/"),
    Request("/paivan-jako/{date}/1/"),
    Request("/paivan-jako/{date}/1/tulokset/"),
    Request("/tanaan/"),
    Request("/strategia/1/"),
    Request("/opettele/"),
    Request("/opettele/maat/"),
    Request("/pulmat/"),
    Request("/pulmat/paivan/"),
    Request("/pulmat/tilanne/"),
    Request("/pulmat/tilanne/", 204, {"report": f'{{"puzzle": "{_PUZZLE}", "misses": 1}}'}),
    Request("/pulmat/virhe/", 404, {"game": "AAAAAAAA", "ply": 0}),
    Request(f"/pulmat/{_PUZZLE}/"),
    Request(f"/pulmat/{_PUZZLE}/kuva.png"),
    Request("/ei-yhteytta/pulmat/"),
    Request("/kisa/"),
    Request("/kisa/", 302, {"suits": 1, "difficulty": "easy"}),
    Request("/kisa/{ended}/"),
    Request("/kisa/{ended}/revanssi/", 302, {}),
    Request("/porukka/"),
    Request("/porukka/", 302, {"id": "ABCD2345"}),
    Request("/porukka/jako/{date}/1/"),
    Request("/porukka/{group}/"),
    Request("/porukka/{group}/", 302, {}),
    Request("/porukka/{group}/tilanne/"),
    Request("/porukka/{group}/paiva/{date}/"),
    Request("/porukka/{group}/asetukset/"),
    Request("/porukka/{group}/asetukset/", 302, {"deed": "race", "suits": 1}),
    Request("/arkisto/"),
    Request("/arkisto/{month}/"),
    Request("/uusinta/{game}/"),
    Request("/uusinta/{game}/0/"),
    Request("/lapikaynti/AAAAAAAA/", 404),
    Request("/lapikaynti/AAAAAAAA/", 404, {}),
    Request("/lapikaynti/{game}/asiantuntija/", 404),
    Request("/lapikaynti/{game}/asiantuntija/0/", 404),
    Request("/lapikaynti/{game}/0/", 404),
    Request("/lapikaynti/{game}/0/0/", 404),
    Request("/lapikaynti/{game}/0/jatka/", 404, {"ply": 0}),
    Request("/lapikaynti/{game}/0/yritys/", 404),
    Request("/lapikaynti/{game}/0/ratkaise/", 404, {}),
    Request("/omat-tilastot/"),
    Request("/omat-tiedot/"),
    Request("/omat-tiedot/uusi-nimi/", 302, {}),
    Request("/omat-tiedot/lataa/"),
    Request("/omat-tiedot/poista/"),
    Request("/omat-tiedot/alusta/", 302),
    Request("/omat-tiedot/siirtokoodi/", 200, {}),
    Request("/siirto/?koodi=AAAAAAAA", 404),
    Request("/siirto/", 404, {"koodi": "AAAAAAAA"}),
    Request("/tietosuoja/"),
    Request("/tietoa/"),
    Request("/yhteys/"),
    Request("/ei-yhteytta/"),
    Request("/ei-yhteytta/peli/"),
    Request("/sw.js"),
    Request("/sitemap.xml"),
    Request("/robots.txt"),
    Request("/manifest.webmanifest"),
    Request("/favicon.ico", 302),
    Request("/apple-touch-icon.png", 302),
    Request("/healthz"),
]


def public_path(request, production):
    date = production.facts["date"]
    names = {"deal": production.deal, "game": production.won_game, "date": date, "month": date[:7]}
    names["group"] = production.facts["group"]
    return request.path.format(**names, **production.races)


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route


def admin_path(route, production):
    """The route, with the id of a row of its model wherever it asks for one."""
    model = [*route.split("/"), ""][2]
    path = re.sub(r"\(\?P<app_label>.*", "game/", route)
    path = re.sub(r"\(\?P<url>.*", "ei-ole/", path).replace("<int:page>", "0")
    return "/" + re.sub("<.*?>", str(production.facts["admin_ids"].get(model, 1)), path)
