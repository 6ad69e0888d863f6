"""A player inside this process, for tests that control the clock or look into the stores."""

import json

from game.engine.deal import parse_deal
from game.live import commands, replies
from game.live.answers import answer
from game.models import Game
from game.services import deals, games, identity
from game.services.refusal import Refusal
from game.services.seat import Seat
from game.store.threads import in_sql
from tests.clients import VERSIONED
from tests.games import WIN


class Sitter:
    def __init__(self, token=None):
        self.token = token or identity.new_token()
        self.key = identity.player_key(self.token)
        self.seat = Seat(self.key)

    async def begin(self, cards=WIN["deal"]):
        [deal] = await in_sql(deals.store_all, [parse_deal(cards)])
        await self.ask("new", deal=deal.code)
        return self

    async def reconnect(self):
        self.seat = Seat(self.key)
        self.game = replies.state(await games.arrive(self.seat))["game"]
        return self.game

    async def ask(self, do, **fields):
        command = {"id": 1, "do": do}
        if do in VERSIONED or do == "tick":
            command |= {"game": self.game["id"], "version": self.game["version"]}
        try:
            reply = await answer(self.seat, commands.parse(json.dumps(command | fields)))
            reply = reply if isinstance(reply, dict) else await reply
        except Refusal as refusal:
            reply = replies.error(refusal)
        self.game = reply.get("game") or getattr(self, "game", None)
        return reply

    async def play(self, moves):
        for move in moves:
            reply = await self.ask("move", move=move)
            assert reply["type"] == "state", reply
        return self.game

    async def row(self):
        return await in_sql(Game.objects.get, id=self.game["id"])
