import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spidersite.settings")
django.setup()

from game.live.consumer import GameConsumer, NoSuchSocket  # noqa: E402
from game.web.assets import collect_if_changed  # noqa: E402
from game.web.handler import Handler  # noqa: E402

collect_if_changed()

application = ProtocolTypeRouter(
    {
        "http": Handler(),
        "websocket": URLRouter(
            [
                re_path(r"^ws/game/$", GameConsumer.as_asgi()),  # type: ignore[arg-type, list-item]
                re_path(r"", NoSuchSocket.as_asgi()),  # type: ignore[arg-type, list-item]
            ]
        ),
    }
)
