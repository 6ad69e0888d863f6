"""Every command and every error code, shared out between the two arrangements."""

from tests.releases.recorder import deals


def embedded(tape, made):
    """This site has no solvers, so its coach is always busy."""
    _daily(tape, made)
    _refusals(tape, made)
    _offline(tape, made)
    _pages(tape)
    tape.take("command", arguments=["import_deals", "-"], stdin=f"known: {deals.IMPORTED.cards}")
    tape.take("read_metrics")


def production(tape, made):
    _casual_game(tape, made)
    _guest(tape, made)
    _race(tape)
    last_move = f"{deals.EASY.cards} | {' '.join(deals.EASY.route[:-1])}"
    tape.take("command", arguments=["solve", "-", "--seconds", "5"], stdin=last_move)


def _casual_game(tape, made):
    route = deals.EASY.route
    tape.arrive("dora")
    game = tape.connect("dora", f"deal={made.easy}")["game"]["id"]
    tape.ask("dora", "move", move=route[0], id="an id may be text")
    tape.ask("dora", "move", move=route[1])
    for do in ("undo", "redo", "pause", "resume", "hint", "outlook", "restart"):
        tape.ask("dora", do)
    tape.ask("dora", "goto", ply=2)
    tape.ask("dora", "tick")
    tape.ask("dora", "tick", game=game)
    tape.ask("dora", "tick", game=game, hidden=True)
    tape.ask("dora", "coach")
    tape.ask("dora", "retrace")
    tape.ask("dora", "sync")
    tape.play("dora", route[2:-1])
    assert tape.ask("dora", "outlook")["finish"]
    tape.ask("dora", "move", move=route[-1])
    tape.ask("dora", "restart")
    tape.ask("dora", "sync", game=game)
    tape.ask("dora", "new", suits=2, difficulty="medium")
    tape.ask("dora", "move", move="d")
    tape.ask("dora", "new", suits=4, difficulty="random", any_deal=True)
    tape.ask("dora", "new", deal=made.imported)


def _guest(tape, made):
    greeting = tape.connect("guest", f"deal={made.medium}")
    tape.connect("guest", f"guest={greeting['guest']}&game={greeting['game']['id']}")


def _race(tape):
    tape.arrive("eero")
    tape.connect("eero", any_deal=True)
    code = tape.ask("dora", "race", suits=4, difficulty="hard")["code"]
    tape.ask("dora", "start", race=code, refused="illegal")
    tape.ask("eero", "join", race=code)
    tape.take("hear", who="dora", until=lambda push: len(push["racers"]) == 2)
    tape.ask("dora", "start", race=code)
    for who in ("dora", "eero"):
        tape.take("hear", who=who, until=lambda push: push["type"] == "state")
    tape.ask("dora", "move", move="d")
    tape.ask("guest", "join", race=code, refused="illegal")
    tape.ask("dora", "resign", race=code)
    tape.connect("eero/2", f"race={code}")
    tape.ask("eero", "resign", race=code)
    tape.take("hear", who="dora", until=lambda push: push.get("status") == "ended")
    tape.post("dora", f"/kisa/{code}/revanssi/")


def _daily(tape, made):
    tape.arrive("dora")
    tape.connect("dora", f"deal={made.imported}")
    tape.ask("dora", "move", move="d")
    tape.ask("dora", "daily", suits=4, date=made.past_date)
    tape.ask("dora", "daily", suits=2)
    tape.ask("dora", "coach", refused="coach_closed")
    tape.ask("dora", "watch", suits=2)
    tape.play("dora", deals.UNPLAYED_DAILY.route)
    tape.take("hear", who="dora", until=lambda push: push["won"] == 1)
    tape.ask("dora", "unwatch")
    tape.connect("dora", f"daily=4&date={made.past_date}")
    tape.connect("dora", "kind=casual")


def _offline(tape, made):
    tape.arrive("hilla")
    greeting = tape.connect("hilla", f"deal={made.medium}&unseal=1")
    tape.take("hear", who="hilla")
    game, route = greeting["game"]["id"], deals.MEDIUM.route
    batch = {"game": game, "batch": "first", "version": "<version+0>", "ms": 2000}
    tape.ask("hilla", "catch_up", commands=" ".join([*route[:5], "undo", "hint"]), **batch)
    tape.ask("hilla", "catch_up", commands="redo", offset=7, **batch)
    tape.ask("hilla", "unseal", game=game)
    begun = {"game": "BegunOffline", "batch": "second", "deal": made.easy, "base": {}}
    begun |= {"owner": greeting["owner"], "ms": 2000}
    tape.ask("hilla", "catch_up", commands=" ".join(deals.EASY.route), **begun)
    tape.ask("hilla", "spares", wanted=[{"suits": 1, "difficulty": "easy", "count": 1}])
    tape.ask("hilla", "options", options={"sound": True})
    tape.ask("hilla", "sync", game=game)
    tape.ask("hilla", "branch", ply=3, free=("kind",))


def _refusals(tape, made):
    tape.send("dora", "not JSON", "malformed")
    tape.ask("dora", "no such command", refused="malformed")
    tape.ask("dora", "move", move="sideways", refused="malformed")
    tape.ask("dora", "redo", refused="illegal")
    tape.ask("dora", "move", move="d", version="<version-1>", refused="stale")
    tape.ask("dora", "sync", game=made.games["won"], refused="not_found")
    tape.ask("dora", "new", deal="22222222", refused="not_found")
    tape.ask("dora", "join", race="22222222", refused="not_found")
    tape.ask("dora", "daily", suits=1, date="2999-01-01", refused="not_found")
    tape.ask("dora", "new", suits=4, difficulty="easy", refused="unavailable")
    tape.ask("dora", "retrace", refused="busy")
    tape.ask("dora", "tick", padding="x" * 4096, refused="limit")
    reply = tape.take("flood", who="dora", command={"id": 0, "do": "tick"}, times=400)
    assert reply["code"] == "rate_limited"
    tape.take("leave", who="dora")


def _pages(tape):
    for path in (
        *("/jako/", "/kisa/", "/siirto/", "/tietosuoja/", "/omat-tiedot/poista/", "/healthz"),
        *("/sitemap.xml", "/robots.txt", "/manifest.webmanifest"),
        *("/favicon.ico", "/apple-touch-icon.png"),
    ):
        tape.get("dora", path)
    tape.get("dora", "/paivan-jako/4/", status=302)
    tape.get("dora", "/jako/22222222/", status=404)
    tape.post("dora", "/kisa/", suits=1, difficulty="easy")
    tape.post("dora", "/omat-tiedot/uusi-nimi/")
    tape.post("dora", "/omat-tiedot/siirtokoodi/", status=200)
    tape.post("dora", "/omat-tiedot/poista/", status=200)
