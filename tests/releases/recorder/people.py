"""A group, a review, games continued from it, a merge and a deletion."""

import re

from tests.releases.recorder import deals

GROUP, NICKNAME = "Mökkiporukka", "Mummo"


def earlier_day(tape, made):
    for who in ("fiina", "phone", "gone"):
        tape.arrive(who)
        tape.connect(who, f"deal={made.easy}")
    made.reviewed = tape.play("fiina", deals.EASY.route)["id"]
    made.merged = tape.play("phone", deals.EASY.route[:7])["id"]
    tape.play("gone", deals.EASY.route[:3])
    made.group = tape.post("fiina", "/porukka/", name=GROUP, nickname=NICKNAME)["location"]
    for who in ("anna", "gone"):
        tape.post(who, made.group, nickname="")
    _review_and_continue(tape, made)
    tape.take("leave", who="phone")
    # Each has a second browser, which hears of nothing that follows.
    for who in ("phone", "gone"):
        tape.stage.bring(f"{who}'s tablet", tape.stage.jars[who])
    tape.post("phone", "/siirto/", koodi=transfer_code(tape, "fiina"))
    tape.post("gone", "/omat-tiedot/poista/", status=200)


def come_back(tape, made, jars):
    """It asks only for what is in SQL, and so serves for a restored backup too."""
    for who in ("fiina", "phone's tablet", "gone's tablet"):
        tape.take("bring", who=who, cookies={"spider_player": jars[who]["spider_player"]})
    tape.get("fiina", made.group, GROUP, NICKNAME)
    tape.get("fiina", f"/lapikaynti/{made.reviewed}/")
    tape.take("read_download", who="fiina", games=[made.reviewed, made.merged])
    assert tape.connect("phone's tablet", f"game={made.merged}")["game"]["ply"] == 7
    assert tape.connect("gone's tablet")["reason"] == "erased"
    for game in made.continued:
        seen = tape.connect("fiina", f"game={game}", free=("kind",))
        assert seen["game"]["id"] == game


def transfer_code(tape, who):
    """Of all that looks like a code on the page, the one that the site accepts."""
    _, page = tape.stage.fetch(who, "/omat-tiedot/siirtokoodi/", {})
    text = re.sub(r"<[^>]*>", "", page)
    found = re.findall(r"[A-Z2-9]{4}[ -]?[A-Z2-9]{4}[ -]?[A-Z2-9]{4}", text)
    codes = (re.sub("[ -]", "", code) for code in found)
    return next(
        code for code in codes if tape.stage.fetch("", f"/siirto/?koodi={code}")[0].status == 200
    )


def _review_and_continue(tape, made):
    review = f"/lapikaynti/{made.reviewed}/"
    tape.post("fiina", review)
    tape.stage.site.work("analyses")
    [onward] = set(re.findall(rf"{review}\w+/jatka/", tape.stage.fetch("fiina", review)[1]))
    answers = tape.post("fiina", onward, ply=20), tape.post("fiina", "/strategia/1/")
    made.continued = [answer["location"].split("/")[2] for answer in answers]
    tape.connect("fiina", f"game={made.continued[0]}")
    tape.play("fiina", deals.EASY.route[20:24])
