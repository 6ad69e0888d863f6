import asyncio

import pytest

from game.live.feeds.feed import Feed
from game.runtime.threads import in_sql
from tests.support.banks import shelve
from tests.support.seats import Sitter


@pytest.fixture
async def players(store, monkeypatch):
    # Only a word over the channel layer can then cause a push.
    monkeypatch.setattr(Feed, "patience", 3600)
    await in_sql(shelve, shelf="reserve")
    players = [await Sitter().open_daily() for _ in range(6)]
    yield players
    for player in players:
        player.watcher.leave()


async def test_wins_are_pushed_together_and_only_to_those_looking(players, monkeypatch):
    monkeypatch.setattr(Feed, "pace", 3600)
    looking, left, *winners = players
    for watcher in (looking, left):
        assert (await watcher.ask("watch", suits=1))["won"] == 0
    await left.ask("unwatch")
    for winner in winners:
        await winner.win()
    board = await asyncio.wait_for(looking.pushed.get(), 30)
    assert board["won"] == len(board["top"]) > 0
    assert board["top"][0]["name"] in board["html"]
    assert all(player.pushed.empty() for player in players)
