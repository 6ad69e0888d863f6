import json
import logging
import socket
import time
import urllib.error
import urllib.request
from contextlib import ExitStack

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from game.services.players.identity import new_token
from spidersite.logs import JsonFormatter, PlainFormatter
from tests.support.clients import Client
from tests.support.servers import Site, free_port, wait_until

METRICS_PORT = free_port()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    flags = ("--no-worker", "--metrics", str(METRICS_PORT))
    # With the rate limit off, nothing but the bounds on a socket's backlog can stop a client.
    env = {"SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
    with Site(tmp_path_factory.mktemp("site"), *flags, **env) as site:
        yield site


def metrics():
    return urllib.request.urlopen(f"http://127.0.0.1:{METRICS_PORT}/metrics").read().decode()


def deaf_socket(site):
    """A websocket that reads its handshake and nothing more, and the bytes of one command."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    raw.settimeout(30)
    raw.connect(("127.0.0.1", site.port))
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{site.port}/ws/game/"), origin=site.url)
    protocol.send_request(protocol.connect())
    raw.sendall(b"".join(protocol.data_to_send()))
    protocol.receive_data(raw.recv(1024))
    protocol.send_text(b'{"id": 1, "do": "sync"}')
    return raw, b"".join(protocol.data_to_send())


@pytest.mark.parametrize(("cause", "at_once"), [("flooding", 5000), ("not_reading", 10)])
def test_a_flooding_or_deaf_client_is_cut_off_while_others_play(site, cause, at_once):
    raw, command = deaf_socket(site)

    def misbehave():
        for _ in range(2000):
            raw.sendall(command * at_once)
            # The neighbour's moves pace the deaf client, so that it does not count as a flood.
            for _ in range(at_once if cause == "not_reading" else 1):
                assert neighbour.ask("move", move="d")["type"] == "state"
                neighbour.ask("undo")

    with raw, Client(site) as neighbour, pytest.raises(ConnectionError):
        misbehave()
    assert f'spider_sockets_cut_off_total{{cause="{cause}"}} 1.0' in metrics()
    wait_until(lambda: "spider_sockets 0.0" in metrics())


def test_metrics_are_not_on_the_sites_own_port(site):
    with Client(site) as player:
        player.ask("undo")
        assert 'spider_refusals_total{code="illegal"} 1.0' in metrics()
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(f"{site.url}/metrics")


def test_logs_leave_out_tokens_codes_and_passwords():
    token = new_token()
    text = f"/ws/?guest={token} /siirto/?koodi=ABCD2345 redis://u:hunter2@host\nnext"
    record = logging.makeLogRecord({"msg": text, "exc_info": (ValueError, ValueError(token), None)})
    for line in (PlainFormatter().format(record), JsonFormatter().format(record)):
        assert [secret in line for secret in (token, "ABCD2345", "hunter2")] == [False] * 3
    assert json.loads(line)["message"].endswith("@host\nnext")


def test_in_a_crowd_each_socket_keeps_its_order_and_a_parting_move_is_stored(site):
    with ExitStack() as stack:
        crowd = [stack.enter_context(Client(site)) for _ in range(60)]
        # Long enough for the server to count them as a crowd.
        until = time.monotonic() + 1.5
        while time.monotonic() < until:
            sent = [[each.send("tick"), each.send("tick")] for each in crowd]
            assert [[each.receive()["id"], each.receive()["id"]] for each in crowd] == sent
        crowd[0].send("move", move="d")
        crowd[0].socket.socket.shutdown(socket.SHUT_WR)
    with Client(site, crowd[0].token) as again:
        wait_until(lambda: again.ask("sync")["game"]["ply"] == 1)
