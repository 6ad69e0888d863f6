"""What an operator reads in the log about sockets that fail."""

import socket
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.support.clients import Client
from tests.support.servers import wait_until


@pytest.fixture
def new_lines(embedded):
    start = embedded.log.stat().st_size
    return lambda: embedded.log.read_bytes()[start:].decode().splitlines()


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("localhost:8000", "https://muualla.example"),
        ("sisainen.example", "http://sisainen.example"),
    ],
    ids=["origin", "host"],
)
def test_a_refused_socket_logs_one_line_with_its_origin_and_host(embedded, new_lines, host, origin):
    with (
        socket.create_connection(("127.0.0.1", embedded.port)) as link,
        pytest.raises(InvalidStatus),
    ):
        connect(f"ws://{host}/ws/game/", sock=link, origin=origin)
    [line] = wait_until(new_lines, 5)
    assert origin in line
    assert host in line.replace(origin, "", 1)


def test_replying_to_a_closed_socket_logs_no_traceback(embedded, new_lines):
    tick = Frame(Opcode.TEXT, b'{"id": 1, "do": "tick"}').serialize(mask=True)
    goodbye = Frame(Opcode.CLOSE, b"").serialize(mask=True)
    for _ in range(3):
        with Client(embedded) as leaver:
            # In one write, so that the socket has closed before the command is answered.
            leaver.socket.socket.sendall(tick + goodbye)
            with pytest.raises(ConnectionClosed):
                leaver.receive()
    # daphne logs what its consumers have raised on a round that it makes once a second.
    time.sleep(1.5)
    assert [line for line in new_lines() if "Traceback" in line or "ERROR" in line] == []
