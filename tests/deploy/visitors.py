"""Players who come through the proxy, trusting only its own certificate authority."""

import http.client
import itertools
import socket
import ssl
from contextlib import ExitStack, closing

from websockets.sync.client import connect

from game.services.players.identity import COOKIE_NAME, new_token
from tests.support.clients import Client, Outbox


def fetch(compose, path, method="GET", name="localhost", **request):
    trust = ssl.create_default_context(cafile=compose.authority)
    link = http.client.HTTPSConnection(name, compose.ports[443], context=trust)
    plain = socket.create_connection(("127.0.0.1", compose.ports[443]), timeout=30)
    link.sock = trust.wrap_socket(plain, server_hostname=name)
    with closing(link):
        link.request(method, path, **request)
        response = link.getresponse()
        response.read()
        return response


class SecureClient(Client):
    def __init__(self, compose, token=None, query="", headers=None, source="127.0.0.1"):
        self.token = token or new_token()
        self.frames, self.pushed = [], []
        self._ids = itertools.count(1)
        self._outbox = Outbox()
        self._stack = ExitStack()
        trust = ssl.create_default_context(cafile=compose.authority)
        # This client reads and writes in two threads, which TLS 1.3's late tickets can hang.
        trust.maximum_version = ssl.TLSVersion.TLSv1_2
        host = f"localhost:{compose.ports[443]}"
        self.socket = self._stack.enter_context(
            connect(
                f"wss://{host}/ws/game/?{query}",
                ssl=trust,
                origin=f"https://{host}",
                additional_headers={"Cookie": f"{COOKIE_NAME}={self.token}", **(headers or {})},
                source_address=(source, 0),
                proxy=None,
            )
        )
        self.greeting = self.receive()
