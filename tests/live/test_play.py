"""The protocol's contract, over real sockets, in both arrangements."""

import json
import re

import pytest

from tests.support.clients import Client
from tests.support.games import GAMES, WIN, WIN_ROUTE, shuttling


def table(game):
    return {name: game[name] for name in ("columns", "stock", "completed", "score")}


def test_a_newcomer_is_greeted_with_a_one_suit_game(site):
    with Client(site) as player:
        assert "id" not in player.greeting
        assert (player.greeting["protocol"], player.greeting["saved"]) == (1, True)
        assert player.token not in player.frames[0]
        assert (player.game["suits"], player.game["score"], player.game["stock"]) == (1, 500, 50)
        assert [column["hidden"] for column in player.game["columns"]] == [5] * 4 + [4] * 6


def test_recorded_games_end_as_recorded_and_no_frame_names_a_hidden_card(site, player):
    file = "\n".join(game["deal"] for game in GAMES.values())
    codes = site.run("import_deals", "-", stdin=file).stdout.split()[1::2]
    for recorded, code in zip(GAMES.values(), codes, strict=True):
        player.frames.clear()
        player.ask("new", deal=code)
        game = player.play(recorded["moves"].split())
        assert table(game) == recorded["end"]
        assert sorted(game["legal"]) == sorted(recorded["legal"])
        for frame in player.frames:
            game = json.loads(frame)["game"]
            shown = [card for column in game["columns"] for card in column["cards"]]
            hidden = sum(column["hidden"] for column in game["columns"])
            assert len(shown) == 104 - hidden - game["stock"] - 13 * len(game["completed"])
            rest = frame.replace(game["id"], "").replace(game["deal"], "")
            assert re.findall("[A2-9TJQK][SHCD]", rest) == shown
            ids = [card for column in game["ids"] for card in column]
            assert [recorded["deal"][2 * at : 2 * at + 2] for at in ids] == shown


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_new_gives_the_suits_asked_for_and_gives_up_the_old_game(player, suits):
    old = player.play(WIN_ROUTE[:1])
    new = player.ask("new", suits=suits, difficulty="random")["game"]
    assert (new["suits"], new["ply"]) == (suits, 0)
    late = player.ask("undo", game=old["id"], version=old["version"])
    assert (late["code"], late["game"]["id"]) == ("stale", new["id"])


def test_a_friends_deal_discards_nothing(site, code):
    with Client(site) as player:
        own = player.play(["d"])
        assert player.ask("new", deal=code.lower())["game"]["deal"] == code
        assert table(player.ask("sync", game=own["id"])["game"]) == table(own)


def test_undo_redo_and_goto_move_the_cursor_and_raise_the_version(player):
    games = [player.game] + [player.play([move]) for move in WIN_ROUTE[:20]]
    versions = [player.game["version"]]
    for do, fields, ply in [("undo", {}, 19), ("goto", {"ply": 3}, 3), ("redo", {}, 4)]:
        game = player.ask(do, **fields)["game"]
        assert (table(game), game["ply"], game["plies"]) == (table(games[ply]), ply, 20)
        versions.append(game["version"])
    assert versions == [20, 21, 22, 23]
    assert player.play(["d"])["plies"] == 5
    assert player.ask("redo")["code"] == "illegal"


def test_a_win_is_final_and_restart_begins_one_new_game_on_the_deal(player):
    won = player.play(WIN_ROUTE)
    assert (won["status"], won["score"]) == ("won", WIN["end"]["score"])
    for do, fields in [("undo", {}), ("goto", {"ply": 0}), ("pause", {}), ("move", {"move": "d"})]:
        assert player.ask(do, **fields)["code"] == "illegal"
    assert player.ask("hint")["move"] is None
    again = player.ask("restart")["game"]
    assert again["id"] != won["id"]
    assert (again["deal"], again["score"]) == (won["deal"], 500)
    resent = player.ask("restart", game=won["id"], version=won["version"])["game"]
    assert resent["id"] == again["id"]


def test_a_paused_game_takes_no_moves(player):
    assert player.ask("pause")["game"]["legal"] == []
    assert player.ask("move", move="d")["code"] == "illegal"
    assert player.ask("resume")["game"]["status"] == "playing"
    assert player.play(["d"])["stock"] == 40


def test_a_hint_is_legal_counted_and_leaves_the_version(player):
    before = player.game
    assert player.ask("hint")["move"] in before["legal"]
    assert player.ask("outlook")["dead_end"] is False
    after = player.ask("sync")["game"]
    assert (after["version"], after["hints"]) == (before["version"], 1)


def test_a_command_resent_after_a_lost_reply_applies_once(site, player):
    sent = {"game": player.game["id"], "version": player.game["version"], "move": "d"}
    player.send("move", **sent)
    player.socket.close()
    with Client(site, player.token) as back:
        back.ask("move", **sent)
        assert (back.game["stock"], back.game["ply"]) == (40, 1)


def test_two_tabs_cannot_fork_a_game(site, player):
    with Client(site, player.token) as tab:
        for ply in range(1, 6):
            player.send("move", move="d")
            tab.send("move", move="d")
            replies = [player.receive(), tab.receive()]
            assert sorted(reply.get("code", "") for reply in replies) == ["", "stale"]
            assert [reply["game"]["ply"] for reply in replies] == [ply, ply]


def test_a_tick_in_one_tab_does_not_spoil_a_move_in_another(site, player):
    player.play(["d"])
    with Client(site, player.token) as tab:
        assert tab.ask("tick", game=tab.game["id"])["clock"]["running"]
        assert player.play(["d"])["ply"] == 2
        assert tab.ask("tick", game=tab.game["id"])["version"] == 2


def test_a_socket_opens_the_named_game_or_the_one_last_played(site, code, player):
    first = player.play(["d"])["id"]
    second = player.ask("new", deal=code)["game"]["id"]
    for query, expected in [("", second), (f"game={first}", first), ("game=%00", second)]:
        with Client(site, player.token, query) as back:
            assert back.game["id"] == expected
    player.ask("undo", game=first, version=1)
    with Client(site, player.token) as back:
        assert back.game["id"] == first


def test_another_players_game_is_not_found(site, player):
    with Client(site, query=f"game={player.game['id']}") as other:
        assert other.game["id"] != player.game["id"]
        assert other.ask("move", game=player.game["id"], move="d")["code"] == "not_found"


def test_without_cookies_the_guest_token_carries_the_game(site):
    with Client(site, cookie=False) as guest:
        game = guest.play(["d"])
    assert guest.greeting["saved"] is False
    with Client(site, query=f"guest={guest.greeting['guest']}", cookie=False) as back:
        assert (back.game["id"], back.game["ply"]) == (game["id"], 1)


def test_an_answered_move_survives_kill_9(site, player):
    player.play(shuttling(70))
    player.ask("goto", ply=31)
    game = player.play(["d"])
    site.kill()
    site.start()
    with Client(site, player.token) as back:
        assert (table(back.game), back.game["plies"]) == (table(game), 32)
        assert back.ask("undo", version=game["version"])["game"]["ply"] == 31


def test_the_coach_runs_beside_play_and_names_the_version_it_was_asked_about(player):
    question = player.send("coach")
    assert player.play(["d"])["ply"] == 1
    reply = player.pushed[0] if player.pushed else player.receive()
    while reply.get("code") == "busy":  # The solver is still being compiled.
        reply = player.ask("coach") | {"id": question, "version": 0}
    assert (reply["id"], reply["version"], reply["verdict"]) == (question, 0, "winnable")


def test_each_socket_is_answered_in_the_language_that_it_named(site, code):
    said = {
        "&language=sv": ("Det finns inga drag att ångra.", "kolumn|drag"),
        "&language=en": ("There are no moves to undo.", "olumn|move"),
        "&language=xx": ("Kumottavia siirtoja ei ole.", "ivi|iirto"),
        "": ("Kumottavia siirtoja ei ole.", "ivi|iirto"),
    }
    players = {query: Client(site, query=f"deal={code}{query}") for query in said}
    for query, (refusal, reason) in said.items():
        with players[query] as player:
            assert player.ask("undo")["message"] == refusal
            assert re.search(reason, player.ask("hint")["reason"])
