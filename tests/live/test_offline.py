"""Unsealing, spares and catching up, over real sockets to both arrangements."""

import json
from functools import cache

import pytest

from game.live.commands import MAX_BATCH_BYTES
from game.models.codes import new_game_id
from game.services.games.catching_up import MAX_COMMANDS
from tests.support.clients import Client
from tests.support.games import WIN, WIN_ROUTE, shuttling


def catch_up(player, commands, **fields):
    game = {"game": player.game["id"], "version": player.game["version"], "batch": "one"}
    return player.ask("catch_up", commands=" ".join(commands), **(game | fields))


@pytest.fixture
def stocked(site):
    return stock(site)


@cache
def stock(site):
    shelving = "shelve(3, shelf='reserve', grade='medium'); shelve(6, grade='hard')"
    site.shell(f"from tests.support.banks import shelve; {shelving}")
    return site


@pytest.fixture
def contestant(stocked):
    with Client(stocked, query="daily=1") as client:
        yield client


def test_unsealing_gives_the_deal_and_the_line_and_marks_nothing(player):
    player.play(WIN_ROUTE[:3])
    player.ask("undo")
    reply = player.ask("unseal", game=player.game["id"])
    assert (reply["cards"], reply["moves"].split()) == (WIN["deal"], WIN_ROUTE[:3])
    assert (reply["version"], reply["game"]["assisted"]) == (4, False)


def test_another_players_game_stays_sealed(site, player):
    with Client(site) as other:
        assert other.ask("unseal", game=player.game["id"])["code"] == "not_found"


def test_a_contest_gives_only_the_faces_that_were_seen(contestant):
    game = contestant.game["id"]
    assert contestant.ask("unseal", game=game)["code"] == "coach_closed"
    contestant.play(["d"])
    contestant.ask("undo")
    cards = contestant.ask("unseal", game=game, seen=True)["cards"]
    assert [place for place in range(104) if cards[2 * place] != "?"] == list(range(44, 64))


def test_a_contest_takes_no_time_no_base_and_no_guess(contestant):
    deal = contestant.game["deal"]
    assert catch_up(contestant, ["d"], ms=1)["code"] == "coach_closed"
    assert catch_up(contestant, ["d"], version=None, base={})["kept"]
    begun = catch_up(contestant, ["d"], game=new_game_id(), base={}, deal=deal)
    assert (begun["kept"], begun["game"]["ply"]) == (True, 0)
    guesses = [catch_up(contestant, ["d", f"0>{to}:1"]) for to in range(1, 10)]
    assert len({guess["message"] for guess in guesses}) == 1
    assert catch_up(contestant, ["give_up"])["code"] == "illegal"
    assert contestant.ask("sync")["game"]["version"] == 0


def test_a_batch_is_one_change_and_applies_once(player):
    first = catch_up(player, [*WIN_ROUTE[:40], "undo", "hint"], ms=4000)
    again = catch_up(player, [*WIN_ROUTE[:40], "undo", "hint"], ms=4000, version=0)
    for reply in (first, again):
        game = reply["game"]
        assert (reply["count"], reply["in_step"], game["version"]) == (42, True, 1)
        assert (game["ply"], game["plies"], game["undos"], game["hints"]) == (39, 40, 1, 1)


def test_the_time_is_the_browsers_as_far_as_the_wall_clock_allows(site, player):
    assert catch_up(player, WIN_ROUTE, ms=3210)["game"]["clock"] == {"ms": 3210, "running": False}
    player.ask("restart")
    assert catch_up(player, WIN_ROUTE, ms=3_600_000)["game"]["clock"]["ms"] < 60_000


@pytest.mark.parametrize(
    ("commands", "fields", "refusal"),
    [
        ([*WIN_ROUTE[:9], "0>0:1"], {}, "illegal"),
        ([*WIN_ROUTE, "undo"], {}, "illegal"),
        (["d", "win"], {}, "malformed"),
        (["goto:-1"], {}, "malformed"),
        (["d"], {"ms": -1}, "malformed"),
        (["d"], {"batch": "a.b c"}, "malformed"),
        (["d"], {"version": 9}, "stale"),
        (["d"], {"version": 9, "base": {"moves": "0>0:1", "ply": 1}}, "illegal"),
        ([], {"version": 9, "base": {"moves": WIN["moves"], "ply": 3}}, "illegal"),
        (["d"], {"version": 9, "base": {"left_ply": 3}}, "illegal"),
        (shuttling(5001), {}, "limit"),
        (["hint"] * (MAX_COMMANDS + 1), {}, "limit"),
        (["x" * MAX_BATCH_BYTES], {}, "limit"),
    ],
)
def test_a_bad_batch_is_refused_whole(player, commands, fields, refusal):
    before = player.game
    assert catch_up(player, commands, **fields)["code"] == refusal
    assert player.ask("sync", game=before["id"])["game"] == before


def test_a_refused_batch_begins_no_game(player):
    game, deal = new_game_id(), player.game["deal"]
    assert catch_up(player, ["0>0:1"], game=game, base={}, deal=deal)["code"] == "illegal"
    assert catch_up(player, ["d"], game=game, base={}, deal="22222222")["reason"] == "no_deal"
    assert player.ask("sync", game=game)["code"] == "not_found"


def test_the_longest_game_fits_one_batch_and_lets_others_play(site, code, player):
    with Client(site, query=f"deal={code}") as other:
        game = {"game": player.game["id"], "version": 0, "batch": "one"}
        sent = player.send("catch_up", commands=" ".join(shuttling(5000)), **game)
        other.play(["d"])
        assert player.reply_to(sent)["game"]["ply"] == 5000
    with Client(site, player.token, f"game={game['game']}") as later:
        assert later.game["ply"] == 5000


def test_two_tabs_that_begin_one_game_at_once_store_it_once(site, code, player):
    batch = {"game": new_game_id(), "batch": "one", "commands": "d d", "base": {}, "deal": code}
    with Client(site, player.token) as tab:
        sent = [(each, each.send("catch_up", **batch)) for each in (player, tab)]
        games = [each.reply_to(command)["game"] for each, command in sent]
    [(game, ply, _)] = {(game["id"], game["ply"], game["version"]) for game in games}
    assert (game, ply) == (batch["game"], 2)


def test_another_players_id_gives_a_game_of_ones_own(site, code, player):
    with Client(site) as other:
        reply = catch_up(other, ["d"], game=player.game["id"], base={}, deal=code)
    assert reply["game"]["id"] != player.game["id"]
    assert player.ask("sync", game=player.game["id"])["game"]["ply"] == 0


def test_a_spare_counts_only_once_it_is_played(stocked, player):
    def drawn():
        deals = "Deal.objects.filter(difficulty='hard').values_list('code', 'times_drawn')"
        return json.loads(stocked.shell(f"import json; print(json.dumps(dict({deals})))"))

    wanted = [{"suits": 1, "difficulty": "hard", "count": 5}]
    spares = [spare["deal"] for spare in player.ask("spares", wanted=wanted)["deals"]]
    assert len(set(spares)) == 5
    assert len(player.ask("spares", wanted=wanted, held=spares)["deals"]) == 1
    catch_up(player, ["d"], game=new_game_id(), base={}, deal=spares[0])
    assert {code: times for code, times in drawn().items() if times} == {spares[0]: 1}
    stocked.shell(f"Deal.objects.filter(code='{spares[1]}').update(shelf='retired')")
    assert player.ask("spares", wanted=[], held=spares)["retired"] == [spares[1]]


def test_options_are_kept_with_the_player(player):
    assert player.ask("options")["options"] is None
    player.ask("options", options={"theme": "dark", "sound": True})
    assert player.ask("options", options={"theme": "<b>\0"})["code"] == "malformed"
    assert player.ask("options")["options"] == {"theme": "dark", "sound": True}
