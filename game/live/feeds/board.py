from dataclasses import asdict

from django.template.loader import render_to_string

from game.live.feeds.feed import Feed
from game.live.replies import Message
from game.models import Daily
from game.runtime import news
from game.services.dailies import board


class BoardFeed(Feed):
    """How many are playing a daily and have won it, and its top lists."""

    def __init__(self, daily: Daily) -> None:
        super().__init__(news.daily_topic(daily.date, daily.suits))
        self._daily = daily

    async def look(self) -> Message:
        daily = self._daily
        found = await board.live_board(daily)
        html = render_to_string("daily/board.html", {"board": found, "live": True})
        about = {"type": "board", "date": daily.date, "suits": daily.suits}
        # Plain text, which a SafeString is not to the JSON encoder.
        return about | asdict(found) | {"html": html.strip()}
