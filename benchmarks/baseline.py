"""The yardstick: a stock Channels consumer that makes one Redis call and plays no game."""

import os

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from redis.asyncio import BlockingConnectionPool, Redis

settings.configure()
django.setup()
redis = Redis.from_pool(BlockingConnectionPool.from_url(os.environ["REDIS_URL"]))


class Baseline(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await redis.incr("baseline")
        await self.send(text_data)


application = Baseline.as_asgi()
