import asyncio

import pytest

from game.live.feeds.board import BoardFeed
from game.live.feeds.feed import Feed
from game.runtime.threads import in_sql
from tests.support.banks import shelve
from tests.support.local import LocalClient


@pytest.fixture
async def players(store, monkeypatch):
    # Only a word over the channel layer can then cause a push.
    monkeypatch.setattr(Feed, "patience", 3600)
    await in_sql(shelve, shelf="reserve")
    players = [await LocalClient().open_daily() for _ in range(6)]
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


async def test_a_failed_look_or_a_broken_watcher_ends_nobody_elses_feed(players, monkeypatch):
    monkeypatch.setattr(Feed, "pace", 0.01)
    looking, broken, *winners = players
    for watcher in (looking, broken):
        await watcher.ask("watch", suits=1)
    failed = asyncio.Event()

    async def fail(*args):
        failed.set()
        raise ValueError

    broken.watcher.send = fail
    with monkeypatch.context() as patch:
        patch.setattr(BoardFeed, "look", fail)
        await winners[0].win()
        await asyncio.wait_for(failed.wait(), 30)
    for won, winner in enumerate(winners[1:3], start=2):
        await winner.win()
        while (await asyncio.wait_for(looking.pushed.get(), 30))["won"] < won:
            pass
