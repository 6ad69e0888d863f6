"""A player on a real socket."""

import itertools
import json
import secrets
from contextlib import ExitStack

from websockets.sync.client import connect

from game.services.players.identity import COOKIE_NAME, new_token

VERSIONED = {"move", "undo", "redo", "goto", "restart", "pause", "resume", "hint", "outlook"}
VERSIONED |= {"coach", "retrace", "branch"}


class Outbox:
    """Makes the page's message for commands that it has played."""

    def __init__(self):
        self._game = None

    def batch(self, game, words):
        if game["id"] != self._game:
            self._game, self._id, self._sent = game["id"], secrets.token_hex(6), 0
        fields = {"game": game["id"], "version": game["version"], "commands": words}
        offset, self._sent = self._sent, self._sent + len(words.split())
        return fields | {"batch": self._id, "offset": offset}


class Client:
    # Seconds to wait for a message.
    patience = 30

    def __init__(self, site, token=None, query="", cookie=True):
        self.site = site
        self.token = token or new_token()
        self.frames = []
        self.pushed = []
        self._outbox = Outbox()
        self._ids = itertools.count(1)
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(
            connect(
                f"ws://127.0.0.1:{site.port}/ws/game/?{query}",
                origin=site.url,
                additional_headers={"Cookie": f"{COOKIE_NAME}={self.token}"} if cookie else {},
                max_queue=None,
            )
        )
        self.greeting = self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stack.close()

    def receive(self):
        self.frames.append(self.socket.recv(timeout=self.patience))
        message = json.loads(self.frames[-1])
        if "game" in message:
            self.game = message["game"]
        return message

    def send(self, do, **fields):
        command = {"id": next(self._ids), "do": do}
        if do in VERSIONED:
            command |= {"game": self.game["id"], "version": self.game["version"]}
        self.socket.send(json.dumps(command | fields))
        return command["id"]

    def ask(self, do, **fields):
        return self.reply_to(self.send(do, **fields))

    def reply_to(self, command_id):
        while (reply := self.receive()).get("id") != command_id:
            self.pushed.append(reply)
        return reply

    def play(self, moves):
        for move in moves:
            reply = self.ask("catch_up", **self._outbox.batch(self.game, move))
            assert reply.get("in_step"), reply
        return self.game
