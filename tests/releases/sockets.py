"""A socket whose messages can be compared between runs.

A version may start anywhere and rise by any amount, so only the direction of its change is given.
"""

import json
import re
import time
from contextlib import ExitStack

from websockets.sync.client import connect

PATIENCE_SECONDS = 60
_VERSION = re.compile(r"<version([+-]\d+)>")


class Socket:
    def __init__(self, site, path, cookie):
        self.game = None
        self.pushed = []
        self._stack = ExitStack()
        self._link = self._stack.enter_context(
            connect(
                f"ws://127.0.0.1:{site.port}{path}",
                origin=site.url,
                additional_headers={"Cookie": cookie} if cookie else {},
                max_queue=None,
            )
        )
        self.greeting = self._receive()

    def close(self):
        self._stack.close()

    def ask(self, command, accepting=()):
        """Asks again while the server says to wait, unless that is among the codes accepted."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            self._send(command)
            reply = self._reply()
            waiting = reply.get("code") in {"busy", "rate_limited"} - set(accepting)
            if not waiting or time.monotonic() > deadline:
                return reply
            time.sleep(0.1)

    def play(self, route):
        """The last reply, which is an error if any move is refused."""
        for move in route.split():
            about = {"game": self.game["id"], "version": "<version+0>"}
            reply = self.ask({"id": 0, "do": "move", "move": move} | about)
            if reply["type"] != "state":
                break
        return reply

    def flood(self, command, times):
        """The first error, or else the last reply."""
        for _ in range(times):
            self._send(command)
        replies = [self._reply() for _ in range(times)]
        return next((reply for reply in replies if reply["type"] == "error"), replies[-1])

    def next_push(self):
        return self.pushed.pop(0) if self.pushed else self._receive()

    def _send(self, command):
        if isinstance(command, dict):
            if change := _VERSION.fullmatch(str(command.get("version"))):
                command = command | {"version": self.game["version"] + int(change[1])}
            command = json.dumps(command)
        self._link.send(command)

    def _reply(self):
        while "id" not in (message := self._receive()):
            self.pushed.append(message)
        return message

    def _receive(self):
        message = json.loads(self._link.recv(timeout=PATIENCE_SECONDS))
        before = self.game
        if "version" in message:
            message["version"] = f"<version{_direction(before, message)}>"
        if game := message.get("game"):
            self.game = dict(game)
            # The protocol promises no order.
            game["legal"] = " ".join(sorted(game["legal"]))
            same = before and before["id"] == game["id"]
            game["version"] = f"<version{_direction(before, game) if same else ''}>"
        if message["type"] == "hint" and message.get("move") in self.game["legal"]:
            message["move"] = "<a legal move>"
        return message


def _direction(before, after):
    return f"{max(-1, min(1, after['version'] - before['version'])):+}"
