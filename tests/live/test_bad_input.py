import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from game.live.ratelimit import BURST
from tests.support.clients import Client
from tests.support.servers import Site

NOT_COMMANDS = ["", "{", "[]", "null", '"sync"', "[" * 4000, b"", b'{"id":1,"do":"sync"']
BAD_IDS = ['{"do":"sync"}', '{"id":true,"do":"sync"}', '{"id":"\\ud800","do":"sync"}']
REFUSED = [
    ("malformed", "dance", {}),
    ("malformed", 7, {}),
    ("malformed", "move", {}),
    ("malformed", "move", {"move": 3}),
    ("malformed", "move", {"move": "3-7"}),
    ("malformed", "move", {"move": "٣>7:1"}),
    ("malformed", "move", {"move": "d\n"}),
    ("malformed", "move", {"move": "d", "version": "0"}),
    ("malformed", "move", {"move": "d", "version": False}),
    ("malformed", "goto", {"ply": 1.5}),
    ("malformed", "new", {}),
    ("malformed", "new", {"suits": 3}),
    ("malformed", "new", {"suits": True}),
    ("malformed", "new", {"suits": 1, "difficulty": "impossible"}),
    ("illegal", "move", {"move": "0>0:1"}),
    ("illegal", "move", {"move": "6>3:2"}),
    ("illegal", "undo", {}),
    ("illegal", "resume", {}),
    ("illegal", "goto", {"ply": -1}),
    ("illegal", "goto", {"ply": 2**62}),
    ("stale", "move", {"move": "d", "version": 1}),
    ("stale", "hint", {"version": -1}),
    ("not_found", "move", {"move": "d", "game": "\x00"}),
    ("not_found", "sync", {"game": "a" * 12}),
    ("not_found", "new", {"deal": "22222222"}),
    ("not_found", "new", {"deal": "\x00' OR 1=1"}),
    ("limit", "move", {"move": "d", "padding": "x" * 4096}),
]


def test_a_frame_that_is_no_command_is_malformed_and_the_socket_goes_on(player):
    for frame in NOT_COMMANDS + BAD_IDS:
        player.socket.send(frame)
        reply = player.receive()
        assert (reply["code"], reply["id"]) == ("malformed", None), frame
    player.socket.send(b'{"id": 1, "do": "sync"}')
    assert player.receive()["code"] == "malformed"
    assert player.play(["d"])["version"] == 1


def test_each_refusal_has_its_code_and_changes_nothing(player):
    before = player.game
    for code, do, fields in REFUSED:
        reply = player.ask(do, **fields)
        assert reply.get("code") == code, (do, fields)
        assert reply["message"]
        assert reply.get("game") == (before if code in ("illegal", "stale") else None)
    assert player.ask("sync")["game"] == before


def test_a_message_of_exactly_4_kib_is_taken(player):
    player.socket.send(json.dumps({"id": "x", "do": "sync"}).ljust(4096))
    assert player.receive()["type"] == "state"


@pytest.mark.parametrize("origin", [None, "null", "https://example.com", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{site.port}/ws/game/", origin=origin).close()


def test_a_burst_is_served_then_refused_and_a_flood_is_cut_off(tmp_path):
    with Site(tmp_path, "--no-worker") as site, Client(site) as player:
        ids = [player.send("dance") for _ in range(4 * BURST)]
        replies = [player.receive() for _ in ids]
        assert [reply["id"] for reply in replies] == ids
        assert {reply["code"] for reply in replies[:BURST]} == {"malformed"}
        assert "rate_limited" in {reply["code"] for reply in replies}

        def flood():
            for _ in range(20_000):
                player.ask("dance")

        with pytest.raises(ConnectionClosed) as closed:
            flood()
        assert closed.value.rcvd.code == 4429
