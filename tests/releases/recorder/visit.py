"""The players and the moderator come back after an upgrade, and look at all that they had."""

from tests.releases.recorder import deals, people
from tests.releases.recorder.history import MODERATOR


def visit(tape, made, jars):
    tape.stored_times = True
    for who in ("anna", "bert", "cilla", "moderator"):
        cookies = {name: value for name, value in jars[who].items() if name != "csrftoken"}
        tape.take("bring", who=who, cookies=cookies)
    # What no page gives in a form that stays the same.
    rows = tape.take("read_rows", models=["Player"])
    assert all(rows.values()), rows
    _games(tape, made)
    name = _contests(tape, made)
    _pages(tape, made, name)
    _admin(tape, made, name)
    people.come_back(tape, made, jars)

    # A tab that stayed open over the upgrade names the version that it saw last.
    left = made.ahead["cilla"]
    tape.connect("cilla", f"game={left['id']}")
    tape.stored_times = False
    tape.ask("cilla", "redo", version=left["version"])
    assert tape.play("cilla", deals.MEDIUM.route[67:])["status"] == "won"
    tape.stored_times = True

    for who in ("anna", "bert", "cilla"):
        tape.take("leave", who=who)
    tape.take("checkpoint_and_lose_redis")
    download = tape.get("anna", "/omat-tiedot/lataa/")["json"]
    assert {game["id"] for game in download["games"]} >= set(made.games.values())
    # No socket has opened this game since the upgrade, so it was the worker that saved it.
    tape.get("new device", f"/siirto/?koodi={made.transfer}")
    tape.post("new device", "/siirto/", koodi=made.transfer)
    assert tape.connect("new device", f"game={made.ahead['bert']['id']}")["game"]["ply"] == 70


def _games(tape, made):
    assert tape.connect("anna")["game"]["id"] == made.games["open"]
    for kind, game in made.games.items():
        if kind not in ("open", "given up"):
            assert tape.connect("anna", f"game={game}")["game"]["id"] == game
    assert tape.connect("cilla", f"game={made.assisted}")["game"]["assisted"]
    assert tape.connect("bert", "daily=4")["game"]["id"] == made.open_daily
    tape.get("stranger", f"/uusinta/{made.games['given up']}/0/")


def _contests(tape, made):
    """Returns the winner's name."""
    tape.ask("anna", "watch", suits=4)
    board = tape.ask("anna", "watch", suits=4, date=made.past_date)
    assert tape.ask("anna", "join", race=made.race)["status"] == "ended"
    return board["top"][0]["name"]


def _pages(tape, made, name):
    won, code = made.games["won"], made.imported
    for path in (f"/jako/{code}/", f"/jako/{made.easy}/"):
        tape.get("stranger", path)
    tape.get("stranger", f"/jako/{code[:4].lower()}-{code[4:].lower()}/", status=302)
    tape.get("stranger", f"/jako/?koodi={code}", status=302)
    tape.connect("stranger", f"deal={code}")
    for path in (
        *(f"/peli/{made.games['paused']}/", f"/peli/{won}/tulos/", f"/uusinta/{won}/"),
        *("/arkisto/", f"/arkisto/{made.date[:7]}/"),
    ):
        tape.get("anna", path)
    for path in (
        *(f"/paivan-jako/{made.past_date}/", f"/paivan-jako/{made.date}/4/"),
        *(f"/kisa/{made.race}/", "/omat-tiedot/"),
    ):
        tape.get("anna", path, name)
    tape.get("anna", "/omat-tilastot/", won, made.games["paused"])


def _admin(tape, made, name):
    tape.get("moderator", "/admin/")
    tape.post("moderator anew", "/admin/login/", **MODERATOR)
    for path, text in {
        f"deal/{made.easy}/change/": made.easy,
        f"game/{made.games['won']}/change/": name,
        "dailyresult/": name,
        "player/": name,
        "race/": made.race,
    }.items():
        tape.get("moderator anew", f"/admin/game/{path}", text)
