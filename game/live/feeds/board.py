from django.template.loader import render_to_string

from game.live import replies
from game.live.feeds.feed import Feed
from game.models import Daily
from game.runtime import news
from game.runtime.threads import in_sql
from game.services.dailies import board


class BoardFeed(Feed):
    """How many are playing a daily and have won it, and its top lists."""

    def __init__(self, daily: Daily) -> None:
        super().__init__(news.daily_topic(daily.date, daily.suits))
        self._daily = daily

    async def look(self) -> replies.Board:
        daily = self._daily
        found = await in_sql(board.board, daily)
        html = render_to_string("daily/board.html", {"board": found, "daily": daily, "live": True})
        # Plain text, which a SafeString is not to the JSON encoder.
        return replies.Board(date=daily.date, suits=daily.suits, html=html.strip(), **vars(found))
