"""A player inside this process, for tests that control the clock or look into the stores."""

import asyncio
import json

import django.test
from asgiref.sync import sync_to_async
from django.utils.html import strip_tags

from game.engine.deal import parse_deal
from game.engine.moves import parse_move
from game.live import commands, replies
from game.live.answers import answer
from game.live.connection import Connection
from game.models import Deal, Game
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.advice.coach import Coach
from game.services.deals import lookup
from game.services.games import opening
from game.services.players import identity
from tests.support.clients import VERSIONED, Outbox
from tests.support.games import WIN


def received(message):
    return json.loads(replies.encode(message))


class LocalClient:
    def __init__(self, token=None):
        self.token = token or identity.new_token()
        self.key = identity.player_key(self.token)
        self._outbox = Outbox()
        self.pushed = asyncio.Queue()
        self.connection = Connection(self.key, "", lambda text: self.pushed.put(json.loads(text)))
        self.seat, self.watcher = self.connection.seat, self.connection.watcher

    async def begin(self, cards=WIN["deal"]):
        [deal] = await in_sql(lookup.store_all, [parse_deal(cards)])
        await self.ask("new", deal=deal.code)
        return self

    async def reconnect(self, **wish):
        self.seat.game, self.connection.coach = None, Coach(self.seat)
        self.game = received(replies.state(await self.connection.arrive(opening.Wish(**wish))))[
            "game"
        ]
        return self.game

    async def ask(self, do, **fields):
        command = {"id": 1, "do": do}
        if do in VERSIONED or do == "tick":
            command |= {"game": self.game["id"], "version": self.game["version"]}
        try:
            reply = await answer(self.connection, commands.parse(json.dumps(command | fields)))
            reply = reply if isinstance(reply, replies.Message) else await reply
        except Refusal as refusal:
            reply = replies.error(refusal)
        reply = received(reply)
        self.game = reply.get("game") or getattr(self, "game", None)
        return reply

    async def play(self, moves):
        for move in moves:
            reply = await self.ask("catch_up", **self._outbox.batch(self.game, move))
            assert reply.get("in_step"), reply
        return self.game

    async def row(self):
        return await in_sql(Game.objects.get, id=self.game["id"])

    async def open_daily(self, suits=1, **fields):
        await self.ask("daily", suits=suits, **fields)
        return self

    async def route(self):
        """The verified route of the open deal, read behind the site's back."""
        return (await in_sql(Deal.objects.get, code=self.game["deal"])).route.split()

    async def win(self, wasted=0):
        """Plays the route. Each wasted pair of moves costs two points."""
        route = await self.route()
        there = parse_move(route[4])
        # After the recorded one-suit route's fifth move, that card can step aside and back.
        aside = parse_move(route[8]).source
        shuttle = [f"{there.target}>{aside}:1", f"{aside}>{there.target}:1"] * wasted
        return await self.play((route[:5] + shuttle + route[5:])[self.game["ply"] :])

    def browser(self):
        client = django.test.Client()
        client.cookies[identity.COOKIE_NAME] = self.token
        return Browser(client)


class Browser:
    """Django's test client, from a thread, since the ORM refuses to run on the test's loop."""

    def __init__(self, client=None):
        self.client = client or django.test.Client()

    async def get(self, *args, **options):
        return await sync_to_async(self.client.get)(*args, **options)

    async def post(self, *args, **options):
        return await sync_to_async(self.client.post)(*args, **options)

    async def download(self):
        response = await self.get("/omat-tiedot/lataa/")
        return b"".join([piece async for piece in response.streaming_content]).decode()

    async def text(self, url):
        response = await self.get(url, follow=True)
        return " ".join(strip_tags(response.text.replace("<", " <")).replace("&nbsp;", " ").split())
