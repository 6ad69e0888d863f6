"""Two days in the life of a site, which leave something of every kind in its stores."""

from types import SimpleNamespace

from tests.releases.recorder import deals, people
from tests.releases.stores import empty_redis

MODERATOR = {"username": "valvoja", "password": "only-for-this-fixture"}


def earlier_day(tape):
    """These games end up in SQL alone. Returns the names of what was made."""
    site = tape.stage.site
    made = SimpleNamespace(games={})
    made.easy = deals.shelve(site, deals.EASY, "pool", "easy")
    made.medium = deals.shelve(site, deals.MEDIUM, "pool", "medium")
    made.imported = site.import_deal(deals.IMPORTED.cards)
    done = site.run("create_moderator", MODERATOR["username"], stdin=MODERATOR["password"])
    assert done.returncode == 0, done.stderr
    for who in ("anna", "bert", "cilla"):
        tape.arrive(who)
        tape.connect(who, f"deal={made.easy}")
    _casual_games(tape, made)
    deals.shelve(site, deals.PAST_DAILY)
    made.past_date = tape.ask("anna", "daily", suits=4)["game"]["date"]
    made.games["past daily"] = tape.play("anna", deals.PAST_DAILY.route)["id"]
    _race(tape, made)
    people.earlier_day(tape, made)
    tape.stage.close()
    site.work("checkpoints")
    empty_redis(site)
    return made


def last_day(tape, made):
    """With Redis, the last moves of three games are left ahead of their checkpoints."""
    site = tape.stage.site
    deals.shelve(site, deals.TODAYS_DAILY)
    made.date = tape.connect("anna", "daily=4")["game"]["date"]
    tape.play("anna", deals.TODAYS_DAILY.route[:3])
    tape.ask("anna", "undo")
    made.games["daily"] = tape.play("anna", deals.TODAYS_DAILY.route[2:])["id"]
    tape.connect("bert", "daily=4")
    made.open_daily = tape.play("bert", deals.TODAYS_DAILY.route[:4])["id"]
    tape.connect("cilla")
    for who in ("anna", "bert", "cilla"):
        tape.ask(who, "new", deal=made.medium)
        tape.play(who, deals.MEDIUM.route[:10])
    site.work("checkpoints")
    site.work("figures")
    for who in ("anna", "bert", "cilla"):
        tape.play(who, deals.MEDIUM.route[10:70])
    # A new move in the middle leaves a page of replaced moves behind in Redis.
    tape.ask("anna", "goto", ply=40)
    tape.play("anna", ["d"])
    tape.ask("anna", "hint")
    made.games["open"] = tape.ask("anna", "undo")["game"]["id"]
    tape.ask("cilla", "goto", ply=66)
    made.ahead = {who: tape.game(who) for who in ("bert", "cilla")}
    tape.stage.close()

    deals.shelve(site, deals.NEXT_RACE)
    deals.shelve(site, deals.UNPLAYED_DAILY)
    tape.post("moderator", "/admin/login/", **MODERATOR)
    made.transfer = people.transfer_code(tape, "bert")


def _casual_games(tape, made):
    made.games["won"] = tape.play("anna", deals.EASY.route)["id"]
    tape.ask("anna", "restart")
    made.games["given up"] = tape.play("anna", deals.EASY.route[:2])["id"]
    tape.ask("anna", "new", suits=2, difficulty="random")
    tape.play("anna", ["d", "d"])
    made.games["restarted"] = tape.ask("anna", "restart")["game"]["id"]
    tape.ask("anna", "new", deal=made.imported)
    tape.play("anna", deals.IMPORTED.route[:35])
    tape.ask("anna", "undo")
    tape.ask("anna", "hint")
    made.games["paused"] = tape.ask("anna", "pause")["game"]["id"]
    tape.play("cilla", deals.EASY.route[:1])
    tape.ask("cilla", "coach")
    made.assisted = tape.game("cilla")["id"]


def _race(tape, made):
    deals.shelve(tape.stage.site, deals.PAST_RACE)
    made.race = tape.ask("anna", "race", suits=4, difficulty="hard")["code"]
    tape.ask("bert", "join", race=made.race)
    tape.ask("anna", "start", race=made.race)
    for who in ("anna", "bert"):
        tape.take("hear", who=who, until=lambda push: push["type"] == "state")
    tape.play("bert", deals.PAST_RACE.route[:6])
    made.games["race"] = tape.play("anna", deals.PAST_RACE.route)["id"]
    tape.ask("bert", "resign", race=made.race)
    tape.take("hear", who="anna", until=lambda push: push.get("status") == "ended")
